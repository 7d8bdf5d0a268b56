enum { WIDTH = 606, HEIGHT = 808, GRAVITY = 20, DRAG = 32500 };

struct Ball {
    long x, y;
    int vx, vy;
};

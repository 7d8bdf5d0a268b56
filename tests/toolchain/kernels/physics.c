// Balls under gravity and drag in a box. Positions are 16.16 fixed point, and speeds are 8.8.
#include "physics.h"

static inline int scaled(int speed) { return (long)speed * DRAG >> 15; }

void physics(struct Ball* ball, int n) {
    for (int i = 0; i < n; i++, ball++) {
        int vx = scaled(ball->vx);
        ball->x += (long)vx << 8;
        if ((unsigned)(ball->x >> 16) >= WIDTH) vx = -vx;
        ball->vx = vx;

        int vy = scaled(ball->vy + GRAVITY);
        ball->y += (long)vy << 8;
        if ((unsigned)(ball->y >> 16) >= HEIGHT) vy = -vy;
        ball->vy = vy;
    }
}

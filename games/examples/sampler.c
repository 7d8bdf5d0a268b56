// The fonts and shapes of the runtime. Draw with the left mouse button, or type.
#include <alto/clock.h>
#include <alto/display.h>
#include <alto/fixed.h>
#include <alto/input.h>
#include <alto/text.h>
#include <stdio.h>

static const char* const lines[] = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz",
    "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\177",
    "The quick brown fox jumps over the lazy dog; Illegal 1O0.",
    "Warp engines damaged: 75% power, shields holding (maybe).",
    "for (int i = 0; i < n; ++i) sum += weights[i] * x->y;",
};
enum { LINES = sizeof lines / sizeof lines[0] };

static void draw_shapes(const Bitmap* screen, int y) {
    for (int degrees = 0; degrees < 360; degrees += 6) {
        const Angle angle = DEGREES(degrees);
        draw_line(screen, 110, y, 110 + scale(90, cosine(angle)), y - scale(90, sine(angle)), INK_SET);
    }
    for (int radius = 90; radius > 40; radius -= 10) draw_circle(screen, 305, y, radius, INK_SET);
    fill_circle(screen, 305, y, 40, INK_SET);
    draw_text(screen, 289, y - 5, "Alto", INK_CLEAR);
    shade_rectangle(screen, 410, y - 90, 60, 180, INK_COPY, light_gray);
    shade_rectangle(screen, 470, y - 90, 60, 180, INK_COPY, gray);
    shade_rectangle(screen, 530, y - 90, 60, 180, INK_COPY, dark_gray);
    draw_rectangle(screen, 410, y - 90, 180, 180, INK_SET);
}

int main(void) {
    const Bitmap* screen = screen_open();
    for (int line = 0; line < LINES; ++line) {
        draw_text(screen, 15, 56 + line * FONT_HEIGHT, lines[line], INK_SET);
        draw_small_text(screen, 15, 136 + line * SMALL_FONT_HEIGHT, lines[line], INK_SET);
    }
    draw_large_text(screen, 15, 196, "Altissimo: Sphinx of black quartz 42", INK_SET);
    draw_shapes(screen, 340);
    printf("Type here: ");

    cursor_shape(cursor_arrow);
    mouse_track(0, 0);
    for (int x = 0, y = 0;; wait_field()) {
        const int last_x = x, last_y = y;
        x = mouse_x();
        y = mouse_y();
        if (key_down(MOUSE_LEFT)) draw_line(screen, last_x, last_y, x, y, INK_SET);
        const int typed = key_typed();
        if (typed != 0) putchar(typed);
    }
}

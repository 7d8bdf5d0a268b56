#include <alto/display.h>
#include <alto/input.h>
#include <alto/interrupts.h>
#include <internal/machine.h>

#define steps_x WORD_AT(0424)
#define steps_y WORD_AT(0425)

static int cursor_hot_x, cursor_hot_y;

void mouse_move(int x, int y) {
    steps_x = x;
    steps_y = y;
}

// It stores only at an edge, since a store can undo a step that the microcode has just counted.
static void __interrupt follow_mouse(void) {
    if (steps_x >= SCREEN_WIDTH) steps_x = mouse_x() < 0 ? 0 : SCREEN_WIDTH - 1;
    if (steps_y >= SCREEN_HEIGHT) steps_y = mouse_y() < 0 ? 0 : SCREEN_HEIGHT - 1;
    cursor_move(mouse_x() - cursor_hot_x, mouse_y() - cursor_hot_y);
}

void mouse_track(int hot_x, int hot_y) {
    cursor_hot_x = hot_x;
    cursor_hot_y = hot_y;
    interrupt_each_field(CHANNEL_MOUSE, follow_mouse);
}

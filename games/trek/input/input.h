// A person's keys and mouse, by the file that reads them.
#pragma once

#include <alto/input.h>

#include "rules/world.h"

// helm.c: who is flying, and the help that they get
typedef struct {
    bool computer;
    bool computer_returns;  // When the person has been gone for a while.
    bool touched;           // By a person, since the game began.
    int idle_ticks;
    bool manual_shields, manual_aim;
    bool braking;
    int destination;  // Where the navigator is taking the ship, or 0.
    bool enemy_in_range;
} Helm;

extern Helm helm;
void give_helm_to_computer(void);
void take_helm(void);
void aim_at_nearest(void);
void assist(void);  // Once a tick.

// keys.c
void read_input(void);

// typing.c
typedef enum { NOT_TYPING, TYPING_MESSAGE, TYPING_NAME, TYPING_COMMAND } Purpose;

typedef struct {
    Purpose purpose;
    const char* prompt;
    char text[LINE_LENGTH + 1];
    int length;
    unsigned changes;
} Typing;

extern Typing typing;
void begin_typing(Purpose purpose);
void type(char character);

// mouse.c
void press_button(Key button);
void hold_buttons(void);

// The block at address 01000 of every program. Whoever starts the program may fill in the last four fields.
// All are zero on a real Alto, which leaves each choice to the program.
#pragma once

struct Parameters {
    unsigned mark;                // 0x416C
    unsigned version;             // 1
    volatile unsigned heartbeat;  // A program that is alive keeps changing it.
    unsigned finished;            // Not zero once main has returned,
    int exit_status;              // with this.
    unsigned autopilot;           // 1 if the computer is to play.
    unsigned skill;               // From 1 up.
    unsigned seed;                // For random numbers.
    char name[16];                // The player's.
};

extern struct Parameters __parameters;

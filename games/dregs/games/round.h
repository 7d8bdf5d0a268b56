// Scoring in rounds, for shared code.
#pragma once

#include <dregs/dregs.h>

// Returns whether this wins the round.
static bool award(unsigned place, int points, int goal) {
    DregsSite* site = dregs_sites + place;
    if (site->host == 0) return false;
    site->score += points;
    if (site->score < goal) return false;
    dregs_announce("%s wins the round!", site->name);
    return true;
}

static void clear_scores(void) {
    for (unsigned place = 0; place < DREGS_SITES; ++place) dregs_sites[place].score = 0;
}

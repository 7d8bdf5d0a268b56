// SpaceWar's pilot. It flies the drones in shared code, and an autopilot's saucer in local code.
#pragma once

static inline int gap_between(const struct Motion* from, const struct Motion* to) {
    return (size_of((int)(to->x - from->x) >> 1) + size_of((int)(to->y - from->y) >> 1) & 0xFFFFU) >> 7;
}

static const struct Saucer* nearest_foe(const struct Saucer* saucer, int* gap) {
    const struct Saucer* nearest = NULL;
    *gap = 512;
    for (const struct Saucer* other = Saucer_First(); other; other = Saucer_Next(other)) {
        if (other == saucer || !is_exposed(other)) continue;
        const int its_gap = gap_between(&saucer->motion, &other->motion);
        if (its_gap >= *gap) continue;
        *gap = its_gap;
        nearest = other;
    }
    return nearest;
}

// How far it must still turn to point along (x, y), once the turn that it has asked for has happened.
static int turn_needed(const struct Saucer* saucer, int x, int y, int lag) {
    return whole_pixels(angle_of(x, y) - (saucer->heading + lag * saucer->turn << 8));
}

static unsigned steer(int turn) { return turn < -FAST_TURN / 2 ? LEFT : turn > FAST_TURN / 2 ? RIGHT : 0; }

static bool is_falling_in(const struct Motion* motion) {
    for (int time = 0; time <= 24; time += 8) {
        if (is_near(motion, MIDDLE - motion->dx * time, MIDDLE - motion->dy * time, 3 * SUN_RADIUS)) return true;
    }
    return false;
}

// Outwards, and aside on whichever side it would pass.
static unsigned flee_sun(const struct Saucer* saucer, int lag) {
    const int x = whole_pixels(saucer->motion.x - MIDDLE), y = whole_pixels(saucer->motion.y - MIDDLE);
    const int side = x * (saucer->motion.dy >> 4) > y * (saucer->motion.dx >> 4) ? 1 : -1;
    const int turn = turn_needed(saucer, x - side * y, y + side * x, lag);
    return steer(turn) | (size_of(turn) < QUARTER_TURN ? THRUST : 0);
}

// `skill` is from 1 up, and makes it quicker on the trigger.
static unsigned choose_controls(const struct Saucer* saucer, int lag, unsigned skill) {
    const struct Motion* own = &saucer->motion;
    if (saucer->wrecked != 0) return 0;
    if (is_falling_in(own)) return flee_sun(saucer, lag);
    int gap;
    const struct Saucer* foe = nearest_foe(saucer, &gap);
    if (!foe) return 0;
    const int flight = gap / (MISSILE_SPEED + 1) + lag;
    const int turn =
        turn_needed(saucer, ((int)(foe->motion.x - own->x) >> 4) + (foe->motion.dx - own->dx >> 4) * flight,
                    ((int)(foe->motion.y - own->y) >> 4) + (foe->motion.dy - own->dy >> 4) * flight, lag);
    const bool is_fast = size_of(own->dx) + size_of(own->dy) > TOP_SPEED * 2 / 3;
    unsigned controls = steer(turn);
    if (gap > 90 && size_of(turn) < QUARTER_TURN / 2 && !is_fast) controls |= THRUST;
    if (gap < 40 && is_fast) controls |= BRAKE;
    if (flight < MISSILE_TIME && size_of(turn) <= FAST_TURN && dregs_random(20) < skill * skill) controls |= FIRE;
    return controls;
}

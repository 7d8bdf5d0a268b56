// Trek, after the game that Eugene Ball wrote for the Alto in 1979. See docs/trek-internals.md.
#include <alto/clock.h>
#include <alto/microcode.h>
#include <alto/parameters.h>

#include "input/input.h"
#include "pilot/pilot.h"
#include "screen/screen.h"
#include "station.h"

enum { LISTENING_FIELDS = 15, SHORTEST_FRAME = 2 };

// Counts frames, for whoever measures their rate.
volatile unsigned frames;

static void choose_player(void) {
    static const int skills[] = {NOVICE, VETERAN, NOVICE, NOVICE, VETERAN, NOVICE, ACE, VETERAN};
    const unsigned host = ether_host(), skill = __parameters.skill;
    const bool computer = __parameters.autopilot != 0;
    const unsigned seed = __parameters.seed != 0 ? __parameters.seed : (unsigned)clock_ticks();
    begin_world(host, seed, computer ? (host + __parameters.seed) % RACE_COUNT : TERRAN, field_count());
    set_name(*__parameters.name != 0 ? __parameters.name : computer ? computer_name(host) : "Cadet");
    pilot.skill = skill == 0 ? skills[host % 8] : skill < ACE ? skill : ACE;
    helm.computer_returns = computer;
    if (computer) give_helm_to_computer();
}

static void listen_for_players(void) {
    for (const unsigned began = field_count(); field_count() - began < LISTENING_FIELDS;) {
        heartbeat();
        world.now = world.tick_began = field_count();
        take_packets();
    }
}

// A tick's work is spread over three frames, so that none of them is long.
static void play_frame(void) {
    static enum { IDLE, ASSIST_DUE, FINISH_DUE } work;
    const unsigned now = field_count();
    const bool tick_is_near = now - world.tick_began >= TICK - SEND_INTERVAL;
    if (work == IDLE) draw_slow_part();
    while (work != IDLE) {
        if (work-- == FINISH_DUE)
            finish_tick();
        else
            assist();
        if (!tick_is_near) break;
    }
    take_packets();
    if (advance_to(field_count())) work = FINISH_DUE;
    read_input();
    draw_frame();
    send_if_due();
    ++frames;
    do {
        heartbeat();
        take_packets();
    } while (field_count() - now < SHORTEST_FRAME);
}

int main(void) {
    if (!microcode_load(microcode_then_packets)) return 1;
    choose_player();
    open_screen();
    open_station();
    KeyEvent none;
    key_event(&none);  // Starts the keyboard, so that a key pressed while we listen is not lost.
    listen_for_players();
    enter_system(first_system());
    listen_for_players();  // Again, now that ships in this system are kept, so as not to appear on top of one.
    join_game();
    for (;;) play_frame();
}

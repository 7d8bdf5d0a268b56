/* What the guests of the network tests share: the Ethernet by polling, with no interrupts. */

#define WORD_AT(address) (*(volatile unsigned *)(address))
#define CLOCK WORD_AT(0430) /* 26 counts a second. */

enum { SEND = 1, RECEIVE = 2, RESET = 3, QUIT_SCRIPT = 040000 };
enum { MIRROR = 0347, JUDGE = 0376, LONGEST = 510 };

unsigned start_io(unsigned command);

static unsigned self;
static unsigned in[LONGEST + 10];
static unsigned out[LONGEST + 10];

static void start(unsigned command) {
    WORD_AT(0600) = 0;
    WORD_AT(0603) = 0;
    start_io(command);
}

static void finish(unsigned command) {
    start(command);
    while (WORD_AT(0600) == 0) {}
}

/* Takes packets for `address`, or for this machine's own if that is 0. */
static void listen_as(unsigned address) {
    self = start_io(0) & 0377;
    WORD_AT(0610) = address ? address : self;
    WORD_AT(0605) = (unsigned)in;
    WORD_AT(0607) = (unsigned)out;
}

static void send(unsigned to, unsigned words) {
#ifdef PAUSE
    for (unsigned deadline = CLOCK + PAUSE; (int)(deadline - CLOCK) > 0;) {}
#endif
    out[0] = to << 8 | self;
    WORD_AT(0604) = 0;
    WORD_AT(0606) = words;
    do finish(SEND);
    while (WORD_AT(0600) != 0777);
}

/* The length of the next packet, or 0 if the clock reaches `deadline` first. */
static unsigned receive(unsigned deadline) {
    WORD_AT(0604) = sizeof in;
    for (start(RECEIVE); (int)(deadline - CLOCK) > 0;) {
        unsigned status = WORD_AT(0600);
        if (status == 0377) return sizeof in - WORD_AT(0602);
        if (status != 0) start(RECEIVE);
    }
    finish(RESET);
    return 0;
}

/* Leaves a number in the capture file, and ends the run after a moment. */
static void report(unsigned result) {
    unsigned deadline = CLOCK + 3;
    out[1] = result;
    send(JUDGE, 2);
    while (receive(deadline)) {}
    start_io(QUIT_SCRIPT);
}

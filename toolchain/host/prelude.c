// Goes before each translated program. A word is kept in an unsigned int, so no operation is promoted to a type that
// could overflow, and each result is cut to 16 bits. A function's two results share an unsigned int, the first below.

#define WORD(x) ((x) & 0xFFFFu)
#define SIGNED(x) ((int)((x) ^ 0x8000u) - 0x8000)
#define AT(address) memory[WORD(address)]
#define FUNCTION(name) static unsigned name(struct HostLink* link, unsigned a, unsigned b, unsigned c)
#define STEP() (--link->steps <= 0 ? link->serve(link, host_steps_spent, 0, 0) : 0)

// Division by zero gives what DIV leaves: the dividend, with nothing over.
static unsigned divide_unsigned(unsigned a, unsigned b) { return b == 0 ? a : a / b | a % b << 16; }

static unsigned divide_signed(unsigned a, unsigned b) {
    return b == 0 ? a : WORD((unsigned)(SIGNED(a) / SIGNED(b))) | (unsigned)(SIGNED(a) % SIGNED(b)) << 16;
}

// BLKS and BLT, which go upwards a word at a time.
static void fill(struct HostLink* link, unsigned value, unsigned last, unsigned minus_length) {
    unsigned short* const memory = link->memory;
    link->steps -= (int)(WORD(-minus_length) / 4);
    for (; minus_length != 0; minus_length = WORD(minus_length + 1)) AT(last + minus_length + 1) = value;
}

static void move(struct HostLink* link, unsigned before, unsigned last, unsigned minus_length) {
    unsigned short* const memory = link->memory;
    link->steps -= (int)(WORD(-minus_length) / 4);
    for (; minus_length != 0; minus_length = WORD(minus_length + 1)) AT(last + minus_length + 1) = AT(++before);
}

// The twins' `__host`, whose result is a long.
FUNCTION(ask_host) {
    const unsigned answer = link->serve(link, a, b, c);
    return answer >> 16 | answer << 16;
}

// Calls through a pointer. The host starts the program, and its interrupt handlers, this way too.
unsigned alto_call(struct HostLink* link, unsigned address, unsigned a, unsigned b, unsigned c);

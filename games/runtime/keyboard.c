#include <alto/input.h>
#include <alto/interrupts.h>
#include <internal/machine.h>

enum { KEY_WORDS = 5, QUEUE_SIZE = 32 };

// A change is queued as its Key, with these.
enum { KEY_BITS = 0x7F, DOWN = 0x100, SHIFTED = 0x200, LOCKED = 0x400, CONTROLLED = 0x800 };

// In field_interrupts.asm.
void __keyboard_interrupt(void);
extern unsigned __keys_seen[KEY_WORDS];

static volatile unsigned queue[QUEUE_SIZE], queue_head, queue_tail;
static volatile unsigned pressed[KEY_WORDS];
static bool watching;

static const char plain[] =
    "546e7duv0k-p/\\\n\b32wqsa9ixol,']\0\0"
    "1\033\tf\0cjbz\0.;\n_\177\0"
    "rtgyh8nm\0 [=\0\0\0";
static const char shifted[] =
    "%$~E&DUV)K-P?|\n\b#@WQSA(IXOL<\"}\0\0"
    "!\033\tF\0CJBZ\0>:\n^\177\0"
    "RTGYH*NM\0 {+\0\0\0";

// A key that is down reads as 0.
static inline unsigned key_word(unsigned index) { return WORD_AT(index < 4 ? 0177034 + index : 0177030); }

bool key_down(Key key) { return (key_word((unsigned)key >> 4) & __bits[key & 15]) == 0; }

static inline unsigned modifiers(void) {
    return (key_down(KEY_LEFT_SHIFT) || key_down(KEY_RIGHT_SHIFT) ? SHIFTED : 0) | (key_down(KEY_LOCK) ? LOCKED : 0) |
           (key_down(KEY_CTRL) ? CONTROLLED : 0);
}

static inline void enqueue(unsigned change) {
    const unsigned next = (queue_tail + 1) % QUEUE_SIZE;
    if (next == queue_head) return;
    queue[queue_tail] = change;
    queue_tail = next;
}

void __interrupt __keys_moved(void) {
    for (unsigned index = 0; index < KEY_WORDS; ++index) {
        unsigned now = key_word(index);
        unsigned moved = now ^ __keys_seen[index];
        if (moved == 0) continue;
        __keys_seen[index] = now;
        pressed[index] |= moved & ~now;
        if (index == 4) moved &= 0xFF;  // The rest are a printer's.
        for (unsigned key = index << 4; moved != 0; ++key, moved <<= 1, now <<= 1) {
            if ((int)moved < 0) enqueue((int)now < 0 ? key : key | DOWN | modifiers());
        }
    }
}

static void start_watching(void) {
    watching = true;
    for (unsigned index = 0; index < KEY_WORDS; ++index) __keys_seen[index] = key_word(index);
    interrupt_each_field(CHANNEL_KEYBOARD, __keyboard_interrupt);
}

static char character_of(unsigned change) {
    const Key key = change & KEY_BITS;
    if (!(change & DOWN) || key > KEY_FR5) return 0;
    const bool is_letter = plain[key] >= 'a' && plain[key] <= 'z';
    if (is_letter && (change & CONTROLLED)) return plain[key] & 037;
    return (change & SHIFTED) || (is_letter && (change & LOCKED)) ? shifted[key] : plain[key];
}

bool key_event(KeyEvent* event) {
    if (!watching) start_watching();
    if (queue_head == queue_tail) return false;
    const unsigned change = queue[queue_head];
    queue_head = (queue_head + 1) % QUEUE_SIZE;
    event->key = change & KEY_BITS;
    event->down = change & DOWN;
    event->character = character_of(change);
    return true;
}

int key_typed(void) {
    KeyEvent event;
    while (key_event(&event)) {
        if (event.character != 0) return event.character;
    }
    return 0;
}

bool key_pressed(Key key) {
    if (!watching) start_watching();
    volatile unsigned* word = pressed + ((unsigned)key >> 4);
    const unsigned bit = __bits[key & 15];
    if ((*word & bit) == 0) return false;
    const bool were_on = interrupts_off();
    *word -= bit;
    interrupts_restore(were_on);
    return true;
}

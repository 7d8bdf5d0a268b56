#include <dregs/xdr.h>
#include <string.h>

DregsXdr dregs_xdr;

void dregs_xdr_begin(DregsXdrOperation operation, unsigned* words, unsigned count) {
    dregs_xdr.operation = operation;
    dregs_xdr.at = words;
    dregs_xdr.end = words + count;
    dregs_xdr.overrun = false;
}

static inline void add_to_checksum(unsigned value) {
    const unsigned sum = dregs_xdr.checksum;
    dregs_xdr.checksum = (sum << 1 | sum >> 15) + value;
}

// The next unit of the stream, or past its end a zero that leads nowhere.
static inline unsigned* next_unit(void) {
    static unsigned nowhere[2];
    unsigned* unit = dregs_xdr.at;
    if (unit != dregs_xdr.end) {
        dregs_xdr.at = unit + 2;
        return unit;
    }
    dregs_xdr.overrun = true;
    nowhere[0] = nowhere[1] = 0;
    return nowhere;
}

static inline void code_word(unsigned* value, bool is_signed) {
    if (dregs_xdr.operation == DREGS_XDR_CHECKSUM) {
        add_to_checksum(*value);
        return;
    }
    unsigned* unit = next_unit();
    if (dregs_xdr.operation == DREGS_XDR_ENCODE) {
        unit[0] = is_signed && (int)*value < 0 ? 0xFFFF : 0;
        unit[1] = *value;
    } else {
        *value = unit[1];
    }
}

void dregs_xdr_int(int* value) { code_word((unsigned*)value, true); }

void dregs_xdr_unsigned(unsigned* value) { code_word(value, false); }

void dregs_xdr_bool(bool* value) {
    unsigned word = *value;
    dregs_xdr_unsigned(&word);
    *value = word != 0;
}

void dregs_xdr_long(long* value) { dregs_xdr_chars((char*)value, 2); }

void dregs_xdr_chars(char* characters, unsigned count) {
    if (dregs_xdr.operation == DREGS_XDR_CHECKSUM) {
        for (; count != 0; --count) add_to_checksum(*characters++);
        return;
    }
    unsigned* words = dregs_xdr.at;
    const unsigned room = dregs_xdr.end - words, fitting = count < room ? count : room;
    if (fitting != count) dregs_xdr.overrun = true;
    dregs_xdr.at = words + (fitting + 1 & ~1U);
    if (dregs_xdr.operation == DREGS_XDR_ENCODE) {
        memcpy(words, characters, fitting);
        if (fitting & 1) words[fitting] = 0;
    } else {
        memcpy(characters, words, fitting);
        if (fitting != count) memset(characters + fitting, 0, count - fitting);
    }
}

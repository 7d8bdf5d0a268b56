#include <dregs/xdr.h>
#include <string.h>

enum { LONG_ARRAY = 128, PHASES = 8 };

DregsXdr dregs_xdr;

void dregs_xdr_begin(DregsXdrOperation operation, unsigned* words, unsigned count) {
    dregs_xdr.operation = operation;
    dregs_xdr.at = words;
    dregs_xdr.end = words + count;
    dregs_xdr.overrun = false;
}

static inline unsigned with_word(unsigned checksum, unsigned word) { return (checksum << 1 | checksum >> 15) + word; }

static inline void code_word(unsigned* value, bool is_signed) {
    if (dregs_xdr.operation == DREGS_XDR_CHECKSUM) {
        dregs_xdr.checksum = with_word(dregs_xdr.checksum, *value);
        return;
    }
    unsigned* unit = dregs_xdr.at;
    const bool fits = unit != dregs_xdr.end;
    if (fits) dregs_xdr.at = unit + 2;
    if (dregs_xdr.operation == DREGS_XDR_DECODE) {
        *value = fits ? unit[1] : 0;
    } else if (fits) {
        unit[0] = is_signed && (int)*value < 0 ? 0xFFFF : 0;
        unit[1] = *value;
    } else if (*value != 0) {
        dregs_xdr.overrun = true;
    }
}

void dregs_xdr_int(int* value) { code_word((unsigned*)value, true); }

void dregs_xdr_unsigned(unsigned* value) { code_word(value, false); }

void dregs_xdr_bool(bool* value) {
    dregs_xdr_unsigned((unsigned*)value);
    if (dregs_xdr.operation == DREGS_XDR_DECODE) *value = *(unsigned*)value != 0;
}

void dregs_xdr_long(long* value) { dregs_xdr_chars((char*)value, 2); }

static void add_to_checksum(const char* characters, unsigned count) {
    const unsigned step = count > LONG_ARRAY ? PHASES : 1;
    unsigned checksum = dregs_xdr.checksum;
    const char* end = characters + count;
    for (characters += dregs_xdr.phase & step - 1; characters < end; characters += step)
        checksum = with_word(checksum, *characters);
    dregs_xdr.checksum = checksum;
}

void dregs_xdr_chars(char* characters, unsigned count) {
    if (dregs_xdr.operation == DREGS_XDR_CHECKSUM) {
        add_to_checksum(characters, count);
        return;
    }
    unsigned* words = dregs_xdr.at;
    const unsigned room = dregs_xdr.end - words;
    unsigned fitting = count < room ? count : room;
    dregs_xdr.at = words + (fitting + 1 & ~1U);
    if (dregs_xdr.operation == DREGS_XDR_DECODE) {
        memcpy(characters, words, fitting);
        memset(characters + fitting, 0, count - fitting);
        return;
    }
    memcpy(words, characters, fitting);
    if (fitting & 1) words[fitting] = 0;
    for (; fitting != count; ++fitting) dregs_xdr.overrun |= characters[fitting] != 0;
}

#include <dregs/xdr.h>
#include <string.h>

DregsXdr dregs_xdr;

void dregs_xdr_begin(DregsXdrOperation operation, unsigned* words, unsigned count) {
    dregs_xdr.operation = operation;
    dregs_xdr.at = words;
    dregs_xdr.end = words + count;
    dregs_xdr.overrun = false;
}

static inline void code_word(unsigned* value, bool is_signed) {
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

void dregs_xdr_chars(char* characters, unsigned count) {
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

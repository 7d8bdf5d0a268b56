// XDR (RFC 4506) on 16-bit words, high word first. As in Sun's library, one routine for a type both encodes and decodes
// it. There is one stream.
#pragma once

#include <stdbool.h>

typedef enum { DREGS_XDR_ENCODE, DREGS_XDR_DECODE } DregsXdrOperation;

typedef struct {
    DregsXdrOperation operation;
    unsigned *at, *end;
    bool overrun;  // Something other than zeros was encoded past the end, and lost. Zeros are decoded there.
} DregsXdr;

extern DregsXdr dregs_xdr;

void dregs_xdr_begin(DregsXdrOperation operation, unsigned* words, unsigned count);

void dregs_xdr_int(int* value);  // Also for short, char and enums.
void dregs_xdr_unsigned(unsigned* value);
void dregs_xdr_bool(bool* value);
void dregs_xdr_long(long* value);  // Also for unsigned long.

// An array of char, which is 16 bits wide, as opaque[2 * count]. It takes `count` words, rounded up to even.
void dregs_xdr_chars(char* characters, unsigned count);

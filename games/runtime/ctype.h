// ASCII. Any other value, EOF included, is in no class.
#pragma once

static inline int isdigit(int c) { return (unsigned)(c - '0') < 10; }
static inline int islower(int c) { return (unsigned)(c - 'a') < 26; }
static inline int isupper(int c) { return (unsigned)(c - 'A') < 26; }
static inline int isalpha(int c) { return islower(c | 040); }
static inline int isalnum(int c) { return isalpha(c) || isdigit(c); }
static inline int isxdigit(int c) { return isdigit(c) || (unsigned)((c | 040) - 'a') < 6; }
static inline int isblank(int c) { return c == ' ' || c == '\t'; }
static inline int isspace(int c) { return c == ' ' || (unsigned)(c - '\t') <= '\r' - '\t'; }
static inline int iscntrl(int c) { return (unsigned)c < ' ' || c == 0177; }
static inline int isprint(int c) { return (unsigned)(c - ' ') <= '~' - ' '; }
static inline int isgraph(int c) { return isprint(c) && c != ' '; }
static inline int ispunct(int c) { return isgraph(c) && !isalnum(c); }

static inline int tolower(int c) { return isupper(c) ? c + ('a' - 'A') : c; }
static inline int toupper(int c) { return islower(c) ? c - ('a' - 'A') : c; }

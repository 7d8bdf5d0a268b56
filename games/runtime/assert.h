// A failed assertion shows itself across the top of the screen, and stops the program as abort does.
// This header may be included again, with NDEBUG set otherwise.
#undef assert

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assertion_failed(__FILE__, __LINE__, #condition))
#endif

#define static_assert _Static_assert

void __assertion_failed(const char* file, unsigned line, const char* condition);

// First fit, from a list of free blocks in order of address. Blocks start at odd addresses and have even sizes, so
// what follows the size is at an even address, as bitmaps and bands must be.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    size_t size;         // This word included.
    struct Block* next;  // While it is free.
} Block;

// From the linker, which counts a recursion's stack only once. So the top eighth of this is left to the stack too.
extern char __zeroed_end[], __free_end[];

static Block* free_blocks;

static inline Block* block_at(const void* start, size_t words) { return (Block*)((uintptr_t)start + words); }
static inline Block* block_of(const void* memory) { return block_at(memory, -1); }

static void open_heap(void) {
    static bool is_open;
    if (is_open) return;
    is_open = true;
    const size_t room = (uintptr_t)__free_end - (uintptr_t)__zeroed_end;
    if (room <= sizeof(Block)) return;
    free_blocks = (Block*)((uintptr_t)__zeroed_end | 1);
    *free_blocks = (Block){(room - room / 8 - 1) & ~1, NULL};
}

void* malloc(size_t size) {
    open_heap();
    for (Block** link = &free_blocks; *link != NULL; link = &(*link)->next) {
        Block* const block = *link;
        if (block->size <= size) continue;
        const size_t taken = (size | 1) + 1;
        *link = block->next;
        if (block->size != taken) {
            Block* const rest = block_at(block, taken);
            *rest = (Block){block->size - taken, block->next};
            *link = rest;
            block->size = taken;
        }
        return &block->next;
    }
    return NULL;
}

static void join_to_next(Block* block) {
    if (block_at(block, block->size) != block->next) return;
    block->size += block->next->size;
    block->next = block->next->next;
}

void free(void* memory) {
    if (memory == NULL) return;
    Block* const block = block_of(memory);
    Block* before = NULL;
    Block** link = &free_blocks;
    while (*link != NULL && *link < block) {
        before = *link;
        link = &before->next;
    }
    block->next = *link;
    *link = block;
    join_to_next(block);
    if (before != NULL) join_to_next(before);
}

void* calloc(size_t count, size_t size) {
    const unsigned long words = (unsigned long)count * size;
    void* const memory = words > SIZE_MAX ? NULL : malloc(words);
    return memory == NULL ? NULL : memset(memory, 0, words);
}

void* realloc(void* memory, size_t size) {
    if (memory == NULL) return malloc(size);
    const size_t room = block_of(memory)->size - 1;
    if (size <= room) return memory;
    void* const larger = malloc(size);
    if (larger == NULL) return NULL;
    memcpy(larger, memory, room);
    free(memory);
    return larger;
}

char* strdup(const char* text) {
    char* const copy = malloc(strlen(text) + 1);
    return copy == NULL ? NULL : strcpy(copy, text);
}

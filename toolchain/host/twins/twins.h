// The twins stand in, on the host, for the runtime's assembly language. Our own compiler reads them. They take no room
// in the program's memory, so they use only the variables and temporaries that the assembly uses. That rules out
// `x << n` and `x >> n`, which read tables; `1 << n` and `0x8000 >> n` do not.
#pragma once

#include <alto/bitmap.h>
#include <alto/ethernet.h>
#include <alto/interrupts.h>
#include <alto/microcode.h>
#include <alto/parameters.h>
#include <internal/drawing.h>
#include <internal/ether_queues.h>
#include <internal/machine.h>
#include <string.h>

unsigned long __host(enum HostRequest request, unsigned a, unsigned b);

#include "emulator/machine/memory.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace alto {
namespace {

TEST(MemoryWrites, MarkTheirPageUntilTheMarksAreTaken) {
    Memory memory;
    memory.write(location(01234, 2), 7);
    const Memory::PageMarks marks = memory.take_dirty_pages();
    EXPECT_TRUE(marks[2 * 256 + 2]);
    EXPECT_EQ(std::ranges::count(marks, true), 1);
    EXPECT_EQ(memory.take_dirty_pages(), Memory::PageMarks{});
}

TEST(MemoryWrites, AreUndoneBackToWhereTheLogStarted) {
    Memory memory;
    memory.write(location(5), 1);
    const Memory before = memory;
    memory.start_log();
    for (Word value = 2; value < 5; ++value) memory.write(location(5), value);
    memory.write(location(6, 3), 9);
    memory.undo();
    EXPECT_TRUE(memory == before);
}

}  // namespace
}  // namespace alto

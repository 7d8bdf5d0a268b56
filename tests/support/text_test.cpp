#include "support/text.hpp"

#include "tests/helpers/errors.hpp"
#include "tests/helpers/property.hpp"

namespace alto::test {
namespace {

TEST(Text, EveryLineEndAndAByteOrderMarkReadTheSame) {
    EXPECT_EQ(plain_text("\xEF\xBB\xBFone\r\ntwo\rthree\n\r\n", "f"), "one\ntwo\nthree\n\n");
}

TEST(Text, Utf16IsRefusedByName) {
    EXPECT_THAT(error_from([] {
                    plain_text({"\xFF\xFEx\0", 4}, "notes.txt");
                }),
                testing::AllOf(testing::StartsWith("notes.txt"), testing::HasSubstr("UTF-16")));
}

TEST(Text, TrimmingABlankLeavesNothing) {
    EXPECT_EQ(trim(" \t "), "");
    EXPECT_EQ(trim(" a b\t"), "a b");
}

RC_GTEST_PROP(Text, SplittingLosesNothing, (const std::string& text)) {
    std::string joined;
    for (const std::string_view piece : split(text, 'a')) joined.append(piece).append("a");
    RC_ASSERT(joined == text + "a");
}

}  // namespace
}  // namespace alto::test

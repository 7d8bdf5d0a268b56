#include <gmock/gmock.h>

#include <utility>

#include "support/text.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

// In the tour's blocks, `$` begins a shell command and `>` a debugger's. Any other line is part of what that prints.
class Tour {
public:
    void take_block(std::string_view language, std::string_view text) {
        if (language == "asm") {
            scratch_.file("chatter.asm", text);
            return;
        }
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("$ alto ")) {
                start(line.substr(7));
            } else if (line.starts_with("> ")) {
                (commands_ += line.substr(2)) += '\n';
            } else if (!trim(line).empty()) {
                promised_.emplace_back(trim(line));
            }
        }
    }

    void finish_run() {
        if (command_.empty()) return;
        if (command_.front() == "debug")
            command_.insert(command_.end(), {"--headless", "--commands", scratch_.file("commands", commands_)});
        const Outcome outcome = run_alto(std::exchange(command_, {}));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::size_t place = 0;
        for (const std::string& promise : std::exchange(promised_, {})) {
            for (const std::string_view piece : split(promise, '~')) {
                place = outcome.out.find(trim(piece), place);
                ASSERT_NE(place, std::string::npos) << promise << "\nis not in its place in\n" << outcome.out;
                place += trim(piece).size();
            }
            ++promises_kept;
        }
        commands_.clear();
    }

    int promises_kept = 0;

private:
    void start(std::string_view words) {
        finish_run();
        for (const std::string_view part : split(words, ' '))
            command_.push_back(part.starts_with("chatter.") ? (scratch_ / part).string() : std::string(part));
    }

    Scratch scratch_;
    Arguments command_;
    std::string commands_;
    std::vector<std::string> promised_;
};

TEST(DebuggerTour, ItsCommandsPrintWhatItSays) {
    std::string page = read_text_file(Path(ALTO_SOURCE_DIR) / "docs/debugger-tour.md", mebibyte);
    const std::string_view ellipsis = "…";
    for (std::size_t at = 0; (at = page.find(ellipsis, at)) != std::string::npos;)
        page.replace(at, ellipsis.size(), "~");

    Tour tour;
    for (std::size_t open = 0; (open = page.find("\n```", open)) != std::string::npos;) {
        const std::size_t body = page.find('\n', open + 1);
        const std::size_t close = page.find("\n```", body);
        tour.take_block(page.substr(open + 4, body - open - 4), page.substr(body + 1, close - body));
        open = close + 4;
    }
    tour.finish_run();
    EXPECT_GT(tour.promises_kept, 10);
}

}  // namespace
}  // namespace alto::test

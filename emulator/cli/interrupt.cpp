#include "emulator/cli/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace alto::cli {

const std::atomic<bool>& interrupt_flag() {
    static std::atomic<bool> interrupted;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction before {};
        sigaction(number, nullptr, &before);
        if (number != SIGHUP || before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);  // Respects nohup.
    }

    // Ctrl-C also ends the reader of a pipe. Unlike SIG_IGN, a handler is not handed down to other programs.
    action.sa_handler = [](int /*signal*/) {};
    action.sa_flags = SA_RESTART;
    sigaction(SIGPIPE, &action, nullptr);
    return interrupted;
}

}  // namespace alto::cli

#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace alto::test {

using Arguments = std::vector<std::string>;

struct Outcome {
    int status = 0;  // The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

// A child, found on PATH and started with no shell. It is killed if it outlives this object.
class Process {
public:
    explicit Process(Arguments command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return id_; }
    void signal(int number) const;
    std::string out_so_far() const;
    std::string err_so_far() const;
    Outcome wait();

private:
    pid_t id_ = 0;
    Descriptor out_;
    Descriptor err_;
};

Path alto_binary();

// The command line `alto ARGUMENTS...`.
Arguments alto_command(Arguments arguments);

Outcome run_alto(Arguments arguments);

}  // namespace alto::test

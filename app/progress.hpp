#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "massprop/diag/diagnostics.hpp"

namespace massprop::app {

/// While it lives, and once a second has passed, shows on a terminal what the library is doing. It
/// has a thread of its own, so that it moves during steps that don't report.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// Empty if there is no terminal.
    ProgressListener listener();

private:
    void show();

    std::mutex mutex_;
    std::condition_variable finishing_;
    bool is_finished_ = false;
    std::string task_ = "working";
    std::optional<double> fraction_;
    std::thread thread_;
};

}  // namespace massprop::app

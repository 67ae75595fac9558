#pragma once

#include <functional>

namespace gridtune {

/// While it lives, Ctrl+C, a hang-up or a request to terminate calls `cleanUp` before it ends the program.
/// The call may come from another thread, while the work goes on. Newer guards are called first.
class InterruptGuard {
public:
    explicit InterruptGuard(std::function<void()> cleanUp);
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

private:
    std::function<void()> m_cleanUp;
};

/// Writing to a pipe that nobody reads ends a program at once. While this lives such a write only fails, and
/// the end comes with the destructor.
class ClosedPipeDelay {
public:
    ClosedPipeDelay();
    ClosedPipeDelay(const ClosedPipeDelay&) = delete;
    ClosedPipeDelay& operator=(const ClosedPipeDelay&) = delete;
    ~ClosedPipeDelay();

private:
    void (*m_before)(int) = nullptr;
};

} // namespace gridtune

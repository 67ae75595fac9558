#pragma once

#include <functional>
#include <stop_token>

namespace gridtune {

/// Runs work that cannot be interrupted on a thread of its own, and waits for it or for `stop`.
///
/// Returns whether the work has ended. If not, it goes on unwatched, so it must own all that it uses.
[[nodiscard]] bool runUnlessAbandoned(std::function<void()> work, const std::stop_token& stop);

} // namespace gridtune

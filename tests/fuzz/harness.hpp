#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace gridtune::test {

/// Each harness defines it. It must return for any bytes at all.
void fuzz(std::string_view bytes);

/// Ends the program, which is how a fuzzer learns of a fault.
inline void require(bool holds, const char* claim)
{
    if (holds)
        return;
    std::fputs("It is not true that ", stderr);
    std::fputs(claim, stderr);
    std::abort();
}

} // namespace gridtune::test

#include "tests/fuzz/harness.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    gridtune::test::fuzz({data, size});
    return 0;
}

// An adapter that does nothing, so that all of its time is the harness's.
#include <gridtune_harness.hpp>

#include <vector>

namespace {

struct IdleAdapter {
    IdleAdapter(const harness::Setting& /*setting*/, const harness::Shape& /*world*/) {}

    void clear() {}
    void insert(const harness::Shape& /*object*/) {}
    const std::vector<int>& query(const harness::Shape& /*area*/) const { return nothing; }

    std::vector<int> nothing;
};

} // namespace

int main() // NOLINT(bugprone-exception-escape): gridtune reports what an adapter throws.
{
    harness::replay<IdleAdapter>();
}

#include "bvh.hpp"

#include <gridtune_harness.hpp>

namespace {

struct BeltAdapter {
    BeltAdapter(const harness::Setting& setting, const harness::Shape& /*world*/)
        : bvh(setting.integer("leaf_size"), setting.integer("median_below"))
    {
    }

    void clear() { bvh.clear(); }
    void insert(const harness::Shape& object) { bvh.add(&object, extentOf(object)); }
    void finish() { bvh.build(); }

    const std::vector<const harness::Shape*>& query(const harness::Shape& area)
    {
        found.clear();
        bvh.search(extentOf(area), [&](const harness::Shape* object) { found.push_back(object); });
        return found;
    }

    static belt::Extent extentOf(const harness::Shape& shape)
    {
        return {{shape.minX, shape.minY, shape.minZ}, {shape.maxX, shape.maxY, shape.maxZ}};
    }

    belt::Bvh<const harness::Shape*> bvh;
    std::vector<const harness::Shape*> found;
};

} // namespace

int main() // NOLINT(bugprone-exception-escape): gridtune reports what an adapter throws.
{
    harness::replay<BeltAdapter>({
        {"leaf_size", 2, {1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512}},
        {"median_below", 4096, {0, 8, 32, 128, 512, 1024, 4096}},
    });
}

#pragma once

#include <gridtune/fixed.hpp>
#include <gridtune/geometry.hpp>
#include <gridtune/settings.hpp>
#include <gridtune/status.hpp>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace gridtune {

/// Two objects whose boxes overlap, with `a < b`.
struct Pair {
    Id a = 0;
    Id b = 0;

    constexpr auto operator<=>(const Pair&) const = default;
};

/// How the pairs differ from those of the frame before.
struct PairChanges {
    std::vector<Pair> began;
    std::vector<Pair> ended;
};

/// The box at index `query` overlaps the object `id`.
struct Hit {
    std::uint32_t query = 0;
    Id id = 0;

    constexpr auto operator<=>(const Hit&) const = default;
};

template <class Scalar>
struct RayHit {
    Id id = 0;
    Scalar fraction{}; ///< Where the ray enters the box: 0 at its start, 1 at its end. Fixed rounds down.

    constexpr bool operator==(const RayHit&) const = default;
};

template <class Scalar>
struct Neighbor {
    Id id = 0;
    Scalar distance{}; ///< From the point to the box, and 0 inside it. Fixed rounds down.

    constexpr bool operator==(const Neighbor&) const = default;
};

/// The game's own measure of the shape inside an object's box: any function object that takes an `Id` and
/// returns a `Scalar`, or `std::nullopt` to leave the object out. It must not change the grid.
/// Like a `string_view`, this refers to its argument and does not own it, so it never allocates.
template <class Scalar>
class ExactTest {
public:
    template <class Test>
        requires std::is_invocable_r_v<std::optional<Scalar>, const Test&, Id> && std::is_object_v<Test>
    ExactTest(const Test& test)
        : m_test(std::addressof(test)), m_call([](const void* erased, Id id) -> std::optional<Scalar> {
              return (*static_cast<const Test*>(erased))(id);
          })
    {
    }

    std::optional<Scalar> operator()(Id id) const { return m_call(m_test, id); }

private:
    const void* m_test;
    std::optional<Scalar> (*m_call)(const void*, Id);
};

/// `Any` depends on the history of edits. A whole `Sorted` list does not, as a lockstep game needs.
enum class Order { Any, Sorted };

/// Which objects a query finds.
class LayerFilter {
public:
    /// Those that an object in `queryLayer` would collide with, which need not include its own layer.
    constexpr LayerFilter(Layer queryLayer = anyLayer) : m_queryLayer(queryLayer) {}

    /// Those in these layers, whatever the matrix says.
    static constexpr LayerFilter only(std::initializer_list<Layer> layers)
    {
        LayerFilter filter;
        filter.m_wanted = 0;
        for (const Layer layer : layers) {
            if (layer < maxLayers)
                filter.m_wanted |= 1U << layer;
            else
                filter.m_queryLayer = maxLayers; // So that the query is refused.
        }
        return filter;
    }

private:
    template <int Dim, class Scalar>
    friend class Grid;

    constexpr std::uint32_t maskIn(const LayerMatrix& matrix) const
    {
        return matrix.maskOf(m_queryLayer) & m_wanted;
    }

    Layer m_queryLayer;
    std::uint32_t m_wanted = ~std::uint32_t{0};
};

template <int Dim>
struct Cell {
    int depth = 0;
    Vec<Dim, int> index; ///< Column, row and slice among the cells of this depth.
    bool leaf = true;
    std::size_t objects = 0; ///< Stored in the cell itself, so 0 unless it is a leaf.
    std::size_t count = 0;   ///< Touching the cell and small enough to count toward its split.
};

struct Counts {
    std::size_t objects = 0;
    std::size_t cells = 0; ///< With the root.
    std::size_t leaves = 0;
    int depth = 0;              ///< Of the deepest leaf.
    std::size_t entries = 0;    ///< An object is one entry in each leaf that it touches.
    std::size_t tooLarge = 0;   ///< Objects too large to count in some leaf that holds them.
    std::uint64_t tests = 0;    ///< Pairs of colliding layers in each leaf, summed over the leaves.
    std::size_t outside = 0;    ///< Objects that do not touch the world. 0 in a grid that has none.
    Status status = Status::Ok; ///< Which cap, if any, has kept these cells from splitting further.
};

/// A quadtree (`Dim` 2) or an octree (`Dim` 3) of boxes that splits and merges as they move.
///
/// The cells of a grid with a world depend on the objects and the settings alone, never on their history.
/// The const calls may run on several threads at once. Every output vector has its contents replaced.
/// `Scalar` is float, double or Fixed. With Fixed every call works in integers and is exact, and a
/// coordinate or a radius past `fixedLimit` is refused.
template <int Dim, class Scalar>
class Grid {
    static_assert(Dim == 2 || Dim == 3);
    static_assert(std::same_as<Scalar, float> || std::same_as<Scalar, double> || std::same_as<Scalar, Fixed>);

public:
    using Vec = gridtune::Vec<Dim, Scalar>;
    using Box = gridtune::Box<Dim, Scalar>;
    using Sphere = gridtune::Sphere<Dim, Scalar>;
    using Ray = gridtune::Ray<Dim, Scalar>;
    using RayHit = gridtune::RayHit<Scalar>;
    using Neighbor = gridtune::Neighbor<Scalar>;
    using ExactTest = gridtune::ExactTest<Scalar>;
    using Cell = gridtune::Cell<Dim>;
    using Settings = gridtune::Settings<Dim, Scalar>;

    /// Bad settings leave a grid that works, but with no world and a single cell. `status()` says why.
    explicit Grid(const Settings& settings);
    Grid(const Grid& other);
    Grid& operator=(const Grid& other);
    /// A grid that was moved from may only be assigned to or destroyed.
    Grid(Grid&& other) noexcept;
    Grid& operator=(Grid&& other) noexcept;
    ~Grid();

    Status status() const;
    [[nodiscard]] const Settings& settings() const;
    /// Keeps the objects, but the next `findPairs` searches the whole tree. Bad settings are refused, and the
    /// old ones stay.
    Status setSettings(const Settings& settings);
    /// What the cells divide: the settings' world, or if that is empty, a region that follows the objects.
    [[nodiscard]] Box world() const;

    Status insert(Id id, const Box& box, Layer layer = 0);
    Status move(Id id, const Box& box);
    /// `boxes[i]` is the new box of id i. Unused ids are skipped, and ids past the end stay put.
    Status moveAll(std::span<const Box> boxes);
    Status setLayer(Id id, Layer layer);
    Status remove(Id id);
    /// Removes every object, and keeps the settings and the memory.
    void clear();

    [[nodiscard]] bool contains(Id id) const;
    [[nodiscard]] std::optional<Box> boxOf(Id id) const;
    [[nodiscard]] std::optional<Layer> layerOf(Id id) const;
    /// One bad box has `moveAll` or `queryAll` refuse the whole batch. This tells which it was.
    [[nodiscard]] static bool accepts(const Box& box);

    /// Brings the cells up to date with the edits, as the first call that needs them would do.
    /// It says when a cap stopped the splitting of the tree that is searched, as `counts` does for the
    /// setting's cells. The shape then depends on its history, but pairs and queries are still right.
    Status update();

    /// Each overlapping pair of colliding layers, once. Those of objects that stand still are remembered.
    Status findPairs(std::vector<Pair>& pairs, Order order = Order::Any);
    /// The same, with the pairs that began and ended since this form last returned `Ok`. The pairs of a
    /// removed object end. If its id is in use again, the new object's pairs begin, so a pair can be in both
    /// lists. `order` applies to all three. After a failure both lists are empty, and no change is lost.
    Status findPairs(std::vector<Pair>& pairs, PairChanges& changes, Order order = Order::Any);
    /// Tests a batch of boxes that are not stored, such as bullets, against the stored ones.
    Status queryAll(std::span<const Box> boxes, std::vector<Hit>& hits, LayerFilter filter = {});
    Status queryAll(std::span<const Box> boxes, std::vector<Hit>& hits, Order order, LayerFilter filter = {});

    // Each finds the objects whose boxes it touches, once each.
    Status queryBox(const Box& box, std::vector<Id>& ids, LayerFilter filter = {}) const;
    Status querySphere(const Sphere& sphere, std::vector<Id>& ids, LayerFilter filter = {}) const;
    Status queryPoint(const Vec& point, std::vector<Id>& ids, LayerFilter filter = {}) const;
    /// Nearest first, and by id among equals. The order is that of the fractions before they are rounded.
    Status queryRay(const Ray& ray, std::vector<RayHit>& hits, LayerFilter filter = {}) const;

    /// The first hit of `queryRay`, if there is one. The search ends there.
    Status queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, LayerFilter filter = {}) const;
    /// By shapes: `fractionOf(id)` says where the ray enters the shape, and may be called again for an id.
    /// An answer before the object's box counts as the box's own, and one past 1 or NaN as a miss.
    Status queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, ExactTest fractionOf,
                         LayerFilter filter = {}) const;

    /// The `k` objects whose boxes are nearest, or all if there are fewer. Nearest first, and by id among
    /// equals. The order is that of the distances before they are rounded.
    Status queryNearest(const Vec& point, std::size_t k, std::vector<Neighbor>& found,
                        LayerFilter filter = {}) const;
    /// Only those at `range` or nearer. The range may be infinite.
    Status queryNearest(const Vec& point, std::size_t k, Scalar range, std::vector<Neighbor>& found,
                        LayerFilter filter = {}) const;
    /// By shapes: `distanceTo(id)` measures from the point to the shape, and is called at most once for an
    /// id. An answer nearer than the object's box counts as the box's own, and NaN leaves the object out.
    Status queryNearest(const Vec& point, std::size_t k, std::vector<Neighbor>& found, ExactTest distanceTo,
                        LayerFilter filter = {}) const;
    Status queryNearest(const Vec& point, std::size_t k, Scalar range, std::vector<Neighbor>& found,
                        ExactTest distanceTo, LayerFilter filter = {}) const;

    // The work of these queries by the cells' rules: the entries of the wanted layers in each leaf that
    // the box or the ray touches, summed. A query that would be refused counts nothing.
    [[nodiscard]] std::uint64_t countTests(std::span<const Box> boxes, LayerFilter filter = {}) const;
    [[nodiscard]] std::uint64_t countTests(std::span<const Ray> rays, LayerFilter filter = {}) const;

    // These three go by the settings alone, so the cell need not exist. Only its depth and index are read.
    // They are false for a bad box or ray, and for a depth or an index that no cell can have.

    /// Whether the box would be stored in the cell or below it, and so whether its query visits the cell.
    [[nodiscard]] bool touches(const Cell& cell, const Box& box) const;
    /// Whether `queryRay` visits the cell. To be safe from rounding, it also visits one that it nearly meets.
    [[nodiscard]] bool touches(const Cell& cell, const Ray& ray) const;
    /// Whether the box is small enough to count toward the split of the cells that it touches at `depth`.
    [[nodiscard]] bool countsAt(int depth, const Box& box) const;

    /// Visits each cell before its children, and those with x changing fastest.
    void forEachCell(const std::function<void(const Cell&)>& visit) const;
    /// Walks every entry, so it costs about as much as a frame.
    [[nodiscard]] Counts counts() const;
    /// Works out every cell again from the boxes, and compares. Slow; for tests.
    [[nodiscard]] bool selfCheck() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

extern template class Grid<2, float>;
extern template class Grid<3, float>;
extern template class Grid<2, double>;
extern template class Grid<3, double>;
extern template class Grid<2, Fixed>;
extern template class Grid<3, Fixed>;

using Grid2 = Grid<2, float>;
using Grid3 = Grid<3, float>;

} // namespace gridtune

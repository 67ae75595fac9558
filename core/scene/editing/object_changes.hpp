#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// Copying a crowd takes milliseconds, even though its objects are shared.
Scene withoutObjects(const Scene& scene);

/// How one list of objects differs from another. Objects compare by identity.
///
/// It is as small as the edit if that added, removed or replaced objects, and right after any other.
class ObjectChanges {
public:
    using List = std::vector<std::shared_ptr<const Object>>;

    ObjectChanges(const List& before, const List& after);

    /// Those that the second list has in place of, or beyond, the first's.
    const List& added() const { return m_added.objects; }
    /// The second list, from the first.
    List applied(const List& before) const { return exchanged(before, m_removed, m_added); }
    /// The first list, from the second.
    List reverted(const List& after) const { return exchanged(after, m_added, m_removed); }

private:
    /// Some of a list.
    struct Part {
        std::vector<std::size_t> places; ///< Rising.
        List objects;

        void take(const List& list, std::size_t place);
    };

    static List exchanged(const List& list, const Part& leaving, const Part& arriving);

    Part m_removed;
    Part m_added;
};

} // namespace gridtune

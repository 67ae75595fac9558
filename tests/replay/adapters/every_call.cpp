// Uses all that a harness offers. The function that `fault` names fails. With the fault "layer" a query
// finds only its own layer, and with "odd" the pairs have one candidate too many.

#include "crate.hpp"

#include <gridtune_harness.hpp>

#include <stdexcept>

namespace {

class Shelf {
public:
    Shelf(const harness::Setting& setting, const harness::Shape& /*world*/)
        : m_fault(setting.word("fault")), m_slack(setting.number("slack"))
    {
        check("create", setting.flag("is_sound") && setting.integer("answer") == 42);
    }

    void insert(harness::Shape& object)
    {
        check("insert", object.radius == 0 || std::abs(2 * object.radius - object.width) < m_slack);
        object.item = crateOf(object);
        m_crates.push_back(std::any_cast<Crate>(&object.item));
    }

    void remove(harness::Shape& object)
    {
        check("remove", std::erase(m_crates, std::any_cast<Crate>(&object.item)) == 1);
    }

    void move(harness::Shape& object)
    {
        check("move");
        std::any_cast<Crate&>(object.item) = crateOf(object);
    }

    void clear()
    {
        check("clear");
        m_crates.clear();
    }

    void finish()
    {
        check("finish");
        m_finished = m_crates;
    }

    std::vector<Crate*> query(const harness::Shape& area) const
    {
        std::vector<Crate*> found = near(crateOf(area), 0);
        if (m_fault == "layer")
            std::erase_if(found, [&](const Crate* crate) { return crate->layer != area.layer; });
        return found;
    }

    std::vector<Crate*> pairs() const
    {
        check("pairs");
        std::vector<Crate*> all;
        for (std::size_t a = 0; a < m_finished.size(); ++a) {
            for (std::size_t b = a + 1; b < m_finished.size(); ++b)
                all.insert(all.end(), {m_finished[a], m_finished[b]});
        }
        if (m_fault == "odd")
            all.push_back(m_finished.front());
        return all;
    }

    std::vector<Crate*> ray(harness::Point from, harness::Point to) const
    {
        check("ray");
        return near({0,
                     {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2},
                     {std::abs(to.x - from.x), std::abs(to.y - from.y), std::abs(to.z - from.z)}},
                    0);
    }

    std::vector<Crate*> nearest(harness::Point point, int count, double range) const
    {
        check("nearest");
        const Crate at{0, {point.x, point.y, point.z}};
        std::vector<Crate*> found = near(at, range);
        std::ranges::sort(found, {}, [&](const Crate* crate) { return crate->distanceTo(at); });
        found.resize(std::min(found.size(), static_cast<std::size_t>(count)));
        return found;
    }

    static int unwrap(const Crate* crate) { return crate->id; }

private:
    static Crate crateOf(const harness::Shape& shape)
    {
        return {shape.id, {shape.x, shape.y, shape.z}, {shape.width, shape.height, shape.depth}, shape.layer};
    }

    std::vector<Crate*> near(const Crate& area, double range) const
    {
        std::vector<Crate*> found = m_finished;
        std::erase_if(found, [&](const Crate* crate) { return crate->distanceTo(area) > range + m_slack; });
        return found;
    }

    void check(const std::string& call, bool isRight = true) const
    {
        if (call == m_fault || !isRight)
            throw std::runtime_error("fault in " + call); // The failure.
    }

    std::string m_fault;
    double m_slack;
    std::vector<Crate*> m_crates;
    std::vector<Crate*> m_finished;
};

} // namespace

int main() // NOLINT(bugprone-exception-escape): gridtune reports it.
{
    harness::replay<Shelf>({
        {"fault", "none", {"none", "déjà vu"}},
        {"slack", 0.001, {0.1, 2}},
        {"answer", 42},
        {"is_sound", true, {false, true}},
    });
}

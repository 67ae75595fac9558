#include "ui/panels/inspector/field_makers.hpp"
#include "ui/panels/inspector/property_rows.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

bool isStock(const Emitter& emitter)
{
    return emitter.pattern != Pattern::BulletMl;
}

/// Whether its pattern and its direction say where its objects go.
bool followsPattern(const Emitter& emitter)
{
    return !isStock(emitter) || (!emitter.chased && !emitter.toward);
}

bool canAim(const Emitter& emitter)
{
    return followsPattern(emitter) && emitter.pattern != Pattern::Scatter;
}

/// A row is shown if it has an effect on some selected emitter, and all of them can take it.
class EmitterRows {
    Q_DECLARE_TR_FUNCTIONS(Properties)

public:
    explicit EmitterRows(const Workspace& workspace)
        : m_workspace(workspace),
          m_scene(workspace.document.scene()),
          m_selection(workspace.document.selection())
    {
    }

    Properties rows() const
    {
        using enum Pattern;
        Properties rows;
        if (m_selection.size() == 1)
            rows.push_back({tr("Id"), {textField(&Emitter::id)}});
        rows.push_back(layerProperty(m_scene));
        if (all(isStock) && any(followsPattern))
            rows.push_back({tr("Pattern"),
                            {choiceField(&Emitter::pattern, {Stream, Ring, Spiral, Scatter},
                                         {tr("Stream"), tr("Ring"), tr("Spiral"), tr("Scatter")})}});
        rows.push_back({areAllLinked(m_scene, m_selection, LinkKind::Attach) ? tr("Offset") : tr("Position"),
                        pointFields(m_scene, &Emitter::at)});
        rows.push_back(linkProperty(m_workspace, LinkKind::Attach));
        rows.push_back({tr("Shape"),
                        {choiceField(&Emitter::shape, {ShapeKind::Point, ShapeKind::Circle, ShapeKind::Box},
                                     {tr("Point"), is3d() ? tr("Sphere") : tr("Circle"), tr("Box")})}});
        if (any([](const Emitter& emitter) { return emitter.shape != ShapeKind::Point; }))
            rows.push_back({tr("Size"), rangeFields(&Emitter::size), tr("The least and the most, across")});
        addDirections(rows);
        if (all(isStock))
            addStockPattern(rows);
        else if (!any(isStock))
            addBulletMl(rows);
        addSweptProperty(rows, m_scene, m_selection);
        rows.push_back({tr("First frame"), {textField(&Emitter::start)}});
        rows.push_back({tr("Life"),
                        {orElse(textField(&Emitter::life), tr("endless"))},
                        tr("Of each object, in frames"),
                        tr("frames")});
        rows.push_back({tr("Seed"), {textField(&Emitter::seed)}});
        return rows;
    }

private:
    bool is3d() const { return m_scene.dimensions() == 3; }

    template <class Predicate>
    bool any(const Predicate& holds) const
    {
        return std::ranges::any_of(m_selection.emitters,
                                   [&](std::size_t i) { return holds(m_scene.emitters[i]); });
    }

    template <class Predicate>
    bool all(const Predicate& holds) const
    {
        return !any([&](const Emitter& emitter) { return !holds(emitter); });
    }

    void addDirections(Properties& rows) const
    {
        if (any([](const Emitter& emitter) { return canAim(emitter) && !emitter.aimAt; })) {
            rows.push_back({tr("Direction"),
                            {textField(&Emitter::direction)},
                            tr("In degrees, from +x toward +y"),
                            tr("degrees")});
            if (is3d())
                rows.push_back(
                    {tr("Pitch"), {textField(&Emitter::pitch)}, tr("In degrees, toward +z"), tr("degrees")});
        }
        if (any([](const Emitter& emitter) { return canAim(emitter) || emitter.aimAt; }))
            rows.push_back(linkProperty(m_workspace, LinkKind::Aim));
        if (any(isStock))
            rows.push_back(linkProperty(m_workspace, LinkKind::Chase));
        if (any([](const Emitter& emitter) { return emitter.aimAt || emitter.chased; }))
            return;
        const QString forStock =
            is3d() ? tr("x y z: objects head there, and stop") : tr("x y: objects head there, and stop");
        rows.push_back({tr("Toward"),
                        {orElse(textField(&Emitter::toward), tr("no goal"))},
                        any(isStock) ? forStock : tr("x y: where the pattern takes the player to be")});
    }

    void addStockPattern(Properties& rows) const
    {
        const bool anyFlies = any([](const Emitter& emitter) { return !emitter.chased; });
        if (anyFlies)
            rows.push_back({tr("Spread"),
                            {textField(&Emitter::spread)},
                            tr("Directions vary at random across this many degrees"),
                            tr("degrees")});
        if (any([](const Emitter& emitter) {
                return emitter.pattern == Pattern::Spiral && followsPattern(emitter);
            }))
            rows.push_back({tr("Spin"),
                            {textField(&Emitter::spin)},
                            tr("The degrees that a spiral turns with each shot"),
                            tr("degrees")});
        rows.push_back({tr("Speed"), rangeFields(&Emitter::speed),
                        tr("The least and the most, in world units a second"), tr("/s")});
        rows.push_back({tr("Area"), pointFields(m_scene, &Emitter::area),
                        tr("Objects start anywhere in a box of this size")});
        if (anyFlies)
            rows.push_back({tr("At the edge"),
                            {choiceField(&Emitter::edge,
                                         {Edge::Bounce, Edge::Wrap, Edge::Remove, Edge::None, std::nullopt},
                                         edgeTitles() << tr("As the world says"))}});
        rows.push_back({tr("Count"), {textField(&Emitter::count)}, tr("Objects in each shot")});
        rows.push_back(
            {tr("Interval"), {textField(&Emitter::interval)}, tr("Frames between shots"), tr("frames")});
        rows.push_back({tr("Shots"), {orElse(textField(&Emitter::shots), tr("endless"))}});
    }

    static void addBulletMl(Properties& rows)
    {
        rows.push_back(
            {tr("Rank"), {textField(&Emitter::rank)}, tr("The pattern's difficulty, from 0 to 1")});
        rows.push_back(
            {tr("Scale"), {textField(&Emitter::scale)}, tr("World units to a pixel of the pattern")});
        rows.push_back({tr("Interval"),
                        {textField(&Emitter::interval)},
                        tr("Frames from the end of one run to the next"),
                        tr("frames")});
        rows.push_back({tr("Runs"), {orElse(textField(&Emitter::shots), tr("endless"))}});
    }

    static std::vector<Field> rangeFields(Range Emitter::* range)
    {
        return {named(textField(range, &Range::min), tr("least"), QString()),
                named(textField(range, &Range::max), tr("most"), tr("to"))};
    }

    const Workspace& m_workspace;
    const Scene& m_scene;
    const Selection& m_selection;
};

} // namespace

Properties emitterProperties(const Workspace& workspace)
{
    return EmitterRows(workspace).rows();
}

} // namespace gridtune::ui

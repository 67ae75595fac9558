#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/paths.hpp"
#include "ui/canvas/motion_titles.hpp"
#include "ui/panels/inspector/field_makers.hpp"
#include "ui/panels/inspector/property_rows.hpp"

namespace gridtune::ui {
namespace {

class ObjectRows {
    Q_DECLARE_TR_FUNCTIONS(Properties)

public:
    explicit ObjectRows(const Workspace& workspace)
        : m_workspace(workspace),
          m_scene(workspace.document.scene()),
          m_selection(workspace.document.selection())
    {
    }

    Properties rows() const
    {
        Properties rows;
        if (m_selection.size() == 1)
            rows.push_back({tr("Id"),
                            {idField()},
                            tr("A name, such as player, puts it in the lists of objects to link to")});
        rows.push_back(layerProperty(m_scene));
        rows.push_back(position());
        addShape(rows);
        addMotion(rows);
        addSweptProperty(rows, m_scene, m_selection);
        rows.push_back({tr("First frame"), {textField(&Object::start)}});
        rows.push_back(
            {tr("Life"), {orElse(textField(&Object::life), tr("endless"))}, tr("In frames"), tr("frames")});
        return rows;
    }

private:
    template <class Predicate>
    bool all(const Predicate& holds) const
    {
        return std::ranges::all_of(m_selection.objects,
                                   [&](std::size_t i) { return holds(*m_scene.objects[i]); });
    }

    template <class... Kinds>
    bool areAllGuidedBy() const
    {
        return all(
            [](const Object& object) { return (std::holds_alternative<Kinds>(object.guidance) || ...); });
    }

    static Field idField()
    {
        Field field = textField(&Object::id);
        field.write = [](Draft& draft, const QString& text) {
            Name id;
            return readField(text, id).map([&] {
                for (const std::size_t index : draft.selection.objects)
                    renameObject(draft.scene, index, id);
            });
        };
        return field;
    }

    Property position() const
    {
        if (areAllGuidedBy<Attachment>())
            return {tr("Offset"), pointFields(m_scene, &Object::at), tr("From the object that it rides on")};
        return {isAnyMoving(m_scene, m_selection) ? tr("Starts at") : tr("Position"),
                pointFields(m_scene, &Object::at), tr("In the frame where it appears")};
    }

    void addShape(Properties& rows) const
    {
        const auto allShapes = [&](bool (Shape::*has)() const) {
            return all([&](const Object& object) { return (object.shape.*has)(); });
        };
        if (allShapes(&Shape::hasRadius))
            rows.push_back({tr("Radius"), {textField(&Object::shape, &Shape::radius)}});
        if (allShapes(&Shape::hasSize))
            rows.push_back({tr("Size"), pointFields(m_scene, &Object::shape, &Shape::size)});
        if (allShapes(&Shape::hasPoints) && m_selection.size() == 1)
            rows.push_back({tr("Points"),
                            {textField(&Object::shape, &Shape::points)},
                            tr("x y; x y, from the position")});
        if (allShapes(&Shape::hasAngle) && m_scene.dimensions() == 2)
            rows.push_back({tr("Angle"),
                            {textField(&Object::shape, &Shape::angle)},
                            tr("In degrees, from +x toward +y"),
                            tr("degrees")});
    }

    /// An object moves in one way, so the others are offered only while it has none but a velocity.
    void addMotion(Properties& rows) const
    {
        if (areAllGuidedBy<std::monostate>())
            rows.push_back({tr("Velocity"), pointFields(m_scene, &Object::velocity),
                            tr("World units a second"), tr("/s")});
        if (areAllGuidedBy<std::monostate, Path>())
            rows.push_back(
                {tr("Path"), {waypointsField()}, tr("Waypoints as x y; x y, from where it starts")});
        if (areAllGuidedBy<Path>())
            rows.push_back({tr("Repeat"), {pathModeField()}});
        if (!areAllGuidedBy<Path>() && !areAllGuidedBy<Chase>())
            rows.push_back(linkProperty(m_workspace, LinkKind::Attach));
        if (!areAllGuidedBy<Path>() && !areAllGuidedBy<Attachment>())
            rows.push_back(linkProperty(m_workspace, LinkKind::Chase));
        if (areAllGuidedBy<Path, Chase>())
            rows.push_back({tr("Speed"), {speedField()}, tr("World units a second"), tr("/s")});
    }

    static Field waypointsField()
    {
        Field field = textFieldAt<Object>([](auto& object) {
            auto* path = std::get_if<Path>(&object.guidance);
            return path ? &path->waypoints : nullptr;
        });
        field.write = [](Draft& draft, const QString& text) {
            std::vector<Point> waypoints;
            return readField(text, waypoints).map([&] {
                changeEach<Object>(draft, [&](Object& object) { setWaypoints(object, waypoints); });
            });
        };
        return orElse(field, tr("none"));
    }

    static Field pathModeField()
    {
        using enum PathMode;
        return choiceFieldAt<Object, PathMode>(
            [](auto& object) {
                auto* path = std::get_if<Path>(&object.guidance);
                return path ? &path->mode : nullptr;
            },
            {Once, Loop, BackAndForth}, MotionTitles::pathModes());
    }

    static Field speedField()
    {
        return textFieldAt<Object>([](auto& object) {
            auto* chase = std::get_if<Chase>(&object.guidance);
            if (auto* path = std::get_if<Path>(&object.guidance))
                return &path->speed;
            return chase ? &chase->speed : nullptr;
        });
    }

    const Workspace& m_workspace;
    const Scene& m_scene;
    const Selection& m_selection;
};

} // namespace

Properties objectProperties(const Workspace& workspace)
{
    return ObjectRows(workspace).rows();
}

} // namespace gridtune::ui

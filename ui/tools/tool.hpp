#pragma once

#include "ui/canvas/canvas_input.hpp"
#include "ui/simulation/workspace.hpp"

#include <QKeySequence>

namespace gridtune::ui {

class OptionBar;

struct ToolInfo {
    QString icon; ///< Also the name of its action.
    QString title;
    QKeySequence shortcut;
    QString hint;
    std::optional<int> onlyIn{}; ///< The dimension of the scenes that it works in, if not both.
};

struct ToolContext {
    Workspace& workspace;
    const ViewTransform& view;
};

/// Whether two points are further apart on screen than the wobble of a click.
bool isDragIn(const ViewTransform& view, Point from, Point to);

/// One way of working on the canvas. It changes the document only through undo steps.
class Tool : public QObject, public CanvasInput {
    Q_OBJECT

public:
    explicit Tool(const ToolContext& context) : m_context(context) {}

    /// It may differ between 2D and 3D scenes.
    virtual ToolInfo info() const = 0;
    /// Called once, before any input.
    virtual void addOptions(OptionBar& /*bar*/) {}
    /// Picks sizes and speeds that suit a scene that has just been opened.
    virtual void adaptTo(const Bounds& /*world*/) {}

signals:
    /// Says why something that the user tried did nothing.
    void remarked(const QString& text);

protected:
    Workspace& workspace() const { return m_context.workspace; }
    Document& document() const { return m_context.workspace.document; }
    const ViewTransform& view() const { return m_context.view; }
    int dimensions() const { return document().scene().dimensions(); }
    /// Where a point is in the picture, which is what selecting and erasing go by.
    Point seenAt(Point point) const { return view().projection().flat(point); }

    /// The active layer, which this brings out of hiding so that the work shows.
    Layer paintLayer() const;
    /// Whether things can be put on the slice. If not, it says why.
    bool canReachSlice();
    bool isDrag(Point from, Point to) const { return isDragIn(view(), from, to); }
    /// The part of the picture that a click there touches.
    Ball tipAt(Point at) const { return {seenAt(at), view().toWorld(4)}; }
    /// What a click there may select, the likeliest first.
    std::vector<Selection> thingsUnder(Point at) const;
    /// The painted object there that a link or a path is meant for.
    std::optional<std::size_t> objectAt(Point at, const Selection& passedOver = {}) const;
    /// A drag gives two sides of a box. In 3D, the third is as long as the shorter.
    Point withThirdSide(Point size) const;
    /// A recorded or an emitted object on the canvas whose picture touches `area`, if there is one.
    const Body* playedBodyTouching(const Geometry& area) const;

private:
    ToolContext m_context;
};

/// A round number of about a 160th of the world, for a small object.
double smallSizeIn(const Bounds& world);
/// Half the speed that the tools give to a path, so that a player stays ahead of a horde.
inline double chaseSpeedIn(const Bounds& world)
{
    return 7.5 * smallSizeIn(world);
}

using ToolList = std::vector<std::unique_ptr<Tool>>;
/// Every tool, in the order of the tool bar.
ToolList makeTools(const ToolContext& context);

} // namespace gridtune::ui

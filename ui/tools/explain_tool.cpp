#include "ui/tools/explain_tool.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/picking.hpp"
#include "ui/canvas/query_painter.hpp"

namespace gridtune::ui {

ToolInfo ExplainTool::info() const
{
    return {"explain", tr("Explain"), Qt::Key_X,
            tr("Click a cell, an object or a query. Shift-click a second object, Ctrl-click the cell under "
               "one, or "
               "drag it.")};
}

void ExplainTool::press(const Pointer& pointer)
{
    Inquiry& inquiry = workspace().inquiry;
    if (pointer.button != Qt::LeftButton || !canExplain(*workspace().live.shown()))
        return;
    const auto* keys = std::get_if<std::vector<BodyKey>>(&inquiry.question());
    const BodyKey* first = keys && pointer.modifiers.testFlag(Qt::ShiftModifier) ? &keys->front() : nullptr;
    const bool wantsCell = pointer.modifiers.testFlag(Qt::ControlModifier);
    const std::optional<BodyKey> body = wantsCell ? std::nullopt : bodyAt(pointer.at, first);
    const std::optional<Question> query = wantsCell ? std::nullopt : queryUnder(pointer.at);
    if (body && !first && body->origin == Origin::Object)
        m_grip = {*body, pointer.at};
    else if (body)
        inquiry.ask(first ? std::vector{*first, *body} : questionOn(*body, pointer.at));
    else if (first)
        emit remarked(tr("There is no second object there."));
    else if (query)
        inquiry.ask(*query);
    else if (canReachSlice())
        askAboutCell(pointer.at);
}

void ExplainTool::move(const Pointer& pointer)
{
    if (m_grip && !m_gesture && isDrag(m_grip->at, pointer.at))
        startDrag();
    if (!m_gesture)
        return;
    Draft draft = m_gesture->start();
    gridtune::move(draft.scene, selectByIds(draft.scene, {m_grip->body.name}),
                   view().tidy(pointer.at - m_grip->at), workspace().transport.frame());
    m_gesture->show(std::move(draft));
}

void ExplainTool::startDrag()
{
    // A moving object would run out from under the pointer.
    workspace().transport.setPlaying(false);
    Inquiry& inquiry = workspace().inquiry;
    const auto* keys = std::get_if<std::vector<BodyKey>>(&inquiry.question());
    // Many click a thing before they drag it, and do not mean to lose the pair by that.
    if (keys && keys->size() == 1 && std::ranges::count(m_lastPair, keys->front()) > 0 &&
        std::ranges::count(m_lastPair, m_grip->body) > 0)
        inquiry.ask(std::exchange(m_lastPair, {}));
    else if (!inquiry.hasQuestion())
        askAboutGripped();
    m_gesture.emplace(document(), tr("Move"));
}

void ExplainTool::release(const Pointer& /*pointer*/)
{
    if (m_gesture)
        m_gesture->finish();
    else if (m_grip)
        askAboutGripped();
    cancel();
}

void ExplainTool::askAboutGripped()
{
    const auto* keys = std::get_if<std::vector<BodyKey>>(&workspace().inquiry.question());
    if (!keys)
        m_lastPair.clear();
    else if (keys->size() == 2)
        m_lastPair = *keys;
    if (std::ranges::count(m_lastPair, m_grip->body) == 0)
        m_lastPair.clear();
    workspace().inquiry.ask(questionOn(m_grip->body, m_grip->at));
}

void ExplainTool::cancel()
{
    m_gesture.reset();
    m_grip.reset();
}

std::optional<BodyKey> ExplainTool::bodyAt(Point at, const BodyKey* passedOver) const
{
    const ShownFrame& shown = *workspace().live.shown();
    const Sight sight = workspace().sight();
    const Ball tip{seenAt(at), view().toWorld(5)};
    std::optional<BodyKey> best;
    double bestRank = std::numeric_limits<double>::infinity();
    for (const Body& body : shown.result.frame.bodies) {
        const Geometry seen = sight.projection.flat(body.geometry);
        if (!sight.shows(body.layer) || !touches(tip, seen))
            continue;
        const double rank = pickRank(seen, tip.center);
        if (BodyKey key = BodyKey::of(*shown.scene, body);
            rank < bestRank && (!passedOver || key != *passedOver)) {
            best = std::move(key);
            bestRank = rank;
        }
    }
    return best;
}

std::optional<Question> ExplainTool::queryUnder(Point at) const
{
    if (!workspace().viewpoint.showsQueries())
        return std::nullopt;
    const ShownFrame& shown = *workspace().live.shown();
    const auto index = queryAt(shown.result.frame, view(), view().toScreen(at), workspace().sight());
    if (!index)
        return std::nullopt;
    // A query's number may change from frame to frame, and its id does not.
    const std::optional<std::uint32_t> source = shown.result.frame.queries[*index].source;
    if (source && !std::holds_alternative<EachOfLayer>(shown.scene->queries[*source].carrier))
        return SceneQueryKey{shown.scene->queries[*source].id.text};
    return QueryKey{*index};
}

Question ExplainTool::questionOn(const BodyKey& body, Point at) const
{
    const auto* keys = std::get_if<std::vector<BodyKey>>(&workspace().inquiry.question());
    const std::optional<Question> query = keys && *keys == std::vector{body} ? queryUnder(at) : std::nullopt;
    return query.value_or(std::vector{body});
}

void ExplainTool::askAboutCell(Point at)
{
    const TargetChoice& choice = workspace().live.shown()->choice;
    const Structure structure = kindOf(choice).structure;
    if (structure == Structure::Tree)
        askAboutTreeCell(at);
    else if (structure == Structure::Hash)
        workspace().inquiry.ask(
            Region{cellsTouching({at, at}, settingOf(choice).number(cellSizeName), dimensions()).min});
    else
        workspace().inquiry.ask(Region());
}

void ExplainTool::askAboutTreeCell(Point at)
{
    const FrameResult& result = workspace().live.shown()->result;
    const CellTree tree(result.regions, result.frame.dimensions());
    const std::vector<CellIndex> path = tree.pathTo(finestCellAt(at, result.root));
    // Each further click in one leaf goes a level up, and from the root back to the leaf.
    const bool isAgain = tree.pathTo(std::exchange(m_lastLeaf, tree[path.back()])) == path;
    const auto* asked = std::get_if<Region>(&workspace().inquiry.question());
    const auto place = asked && isAgain ? std::ranges::find(path, tree.pathTo(*asked).back()) : path.end();
    workspace().inquiry.ask(tree[place == path.begin() ? path.back() : *std::prev(place)]);
}

} // namespace gridtune::ui

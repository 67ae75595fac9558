#include "ui/canvas/query_titles.hpp"
#include "ui/panels/inspector/field_makers.hpp"
#include "ui/panels/inspector/property_rows.hpp"

namespace gridtune::ui {
namespace {

QueryKind kindOfQuery(const SceneQuery& query)
{
    return queryKindOf({query.formAt({})});
}

/// How far it reaches from its place. One with no range, or no size, gets a tenth of the world.
double reachOfQuery(const SceneQuery& query, const Bounds& world)
{
    double reach = 0;
    if (const auto* overlap = std::get_if<OverlapForm>(&query.form))
        reach = longestSideOf(boundsOf(geometryOf(overlap->shape))) / 2;
    else if (const auto* ray = std::get_if<RayForm>(&query.form))
        reach = lengthOf(ray->to);
    else
        reach = std::get<NearestForm>(query.form).range.value_or(0);
    return reach > 0 ? reach : longestSideOf(world) / 10;
}

/// It keeps its reach, and a ray its direction and its aim.
void setKindOfQuery(SceneQuery& query, QueryKind kind, const Bounds& world)
{
    if (kind == kindOfQuery(query))
        return;
    const double reach = reachOfQuery(query, world);
    if (kind == QueryKind::Box || kind == QueryKind::Circle)
        query.form = OverlapForm{stockShape(kind == QueryKind::Box ? ShapeKind::Box : ShapeKind::Circle,
                                            2 * reach, dimensionsOf(world))};
    else if (kind == QueryKind::Nearest)
        query.form = NearestForm{.range = reach};
    else if (auto* ray = std::get_if<RayForm>(&query.form))
        ray->stopsAtFirst = kind == QueryKind::First;
    else
        query.form = RayForm{{reach, 0}, kind == QueryKind::First};
}

/// The value that a path of members leads to, within a query's form.
template <class Form, class First, class... Rest>
Field formField(First Form::* first, Rest... rest)
{
    return textFieldAt<SceneQuery>([=](auto& query) {
        auto* form = std::get_if<Form>(&query.form);
        return form ? &((form->*first).*....*rest) : nullptr;
    });
}

class QueryRows {
    Q_DECLARE_TR_FUNCTIONS(Properties)

public:
    explicit QueryRows(const Workspace& workspace)
        : m_workspace(workspace),
          m_scene(workspace.document.scene()),
          m_selection(workspace.document.selection())
    {
    }

    Properties rows() const
    {
        const auto isFree = [](const SceneQuery& query) {
            return std::holds_alternative<std::monostate>(query.carrier);
        };
        const auto isOnLayer = [](const SceneQuery& query) {
            return std::holds_alternative<EachOfLayer>(query.carrier);
        };
        Properties rows;
        if (m_selection.size() == 1)
            rows.push_back({tr("Id"), {textField(&SceneQuery::id)}});
        rows.push_back(layerProperty(m_scene));
        rows.back().help = tr("It finds the layers that collide with this one");
        rows.push_back({tr("Type"), {kindField()}});
        rows.push_back({all(isFree) ? tr("Position") : tr("Offset"), pointFields(m_scene, &SceneQuery::at)});
        addForm(rows);
        if (!all(isOnLayer))
            rows.push_back(linkProperty(m_workspace, LinkKind::Attach));
        rows.push_back(
            {tr("On each of"), {carrierLayerField()}, tr("Every object of this layer makes the query")});
        return rows;
    }

private:
    template <class Predicate>
    bool all(const Predicate& holds) const
    {
        return std::ranges::all_of(m_selection.queries,
                                   [&](std::size_t i) { return holds(m_scene.queries[i]); });
    }

    bool areAll(QueryKind one, std::optional<QueryKind> other = {}) const
    {
        return all([&](const SceneQuery& query) {
            return kindOfQuery(query) == one || kindOfQuery(query) == other;
        });
    }

    void addForm(Properties& rows) const
    {
        const int dimensions = m_scene.dimensions();
        if (areAll(QueryKind::Circle))
            rows.push_back({tr("Radius"), {radiusField()}});
        if (areAll(QueryKind::Box))
            rows.push_back({tr("Size"), axisFields(dimensions, [](auto axis) {
                                return formField(&OverlapForm::shape, &Shape::size, axis);
                            })});
        if (areAll(QueryKind::Ray, QueryKind::First)) {
            rows.push_back({tr("End"),
                            axisFields(dimensions, [](auto axis) { return formField(&RayForm::to, axis); }),
                            tr("From its start. A ray that aims keeps this length")});
            rows.push_back(linkProperty(m_workspace, LinkKind::Aim));
        }
        if (areAll(QueryKind::Nearest)) {
            rows.push_back({tr("Count"), {formField(&NearestForm::count)}});
            rows.push_back({tr("Range"), {orElse(formField(&NearestForm::range), tr("any"))}});
        }
    }

    /// A point counts as a circle, and becomes one.
    static Field radiusField()
    {
        Field field = formField(&OverlapForm::shape, &Shape::radius);
        field.write = [](Draft& draft, const QString& text) {
            OverlapForm circle;
            return readField(text, circle.shape.radius).map([&] {
                changeEach<SceneQuery>(draft, [&](SceneQuery& query) { query.form = circle; });
            });
        };
        return field;
    }

    /// `indexOf` gives a query's place among the choices, and `choose` puts it in one.
    template <class IndexOf, class Choose>
    static Field derivedChoice(const QStringList& choices, const IndexOf& indexOf, const Choose& choose)
    {
        const auto read = [=](const Scene& scene, const Selection& selection) {
            std::set<qsizetype> indices;
            readEach<SceneQuery>(scene, selection,
                                 [&](const SceneQuery& query) { indices.insert(indexOf(query)); });
            return indices.size() == 1 ? std::optional(choices.value(*indices.begin())) : std::nullopt;
        };
        const auto write = [=](Draft& draft, const QString& text) {
            choose(draft, choices.lastIndexOf(text));
            return Result<>();
        };
        return {.read = read, .write = write, .choices = choices};
    }

    Field kindField() const
    {
        return derivedChoice(
            QueryTitles::all(m_scene.dimensions()),
            [](const SceneQuery& query) { return static_cast<qsizetype>(kindOfQuery(query)); },
            [](Draft& draft, qsizetype index) {
                changeEach<SceneQuery>(draft, [&](SceneQuery& query) {
                    setKindOfQuery(query, static_cast<QueryKind>(index), draft.scene.world);
                });
            });
    }

    Field carrierLayerField() const
    {
        return derivedChoice(
            QStringList{tr("No layer")} + layerTitles(m_scene),
            [](const SceneQuery& query) {
                const auto* each = std::get_if<EachOfLayer>(&query.carrier);
                return each ? qsizetype{each->layer} + 1 : 0;
            },
            [&workspace = m_workspace](Draft& draft, qsizetype index) {
                const auto layer = index > 0 ? std::optional(static_cast<Layer>(index - 1)) : std::nullopt;
                for (const std::size_t query : draft.selection.queries)
                    setCarrierLayer(draft.scene, query, layer, workspace.sight());
            });
    }

    const Workspace& m_workspace;
    const Scene& m_scene;
    const Selection& m_selection;
};

} // namespace

Properties queryProperties(const Workspace& workspace)
{
    return QueryRows(workspace).rows();
}

} // namespace gridtune::ui

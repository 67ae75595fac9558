#include "ui/simulation/inquiry.hpp"

namespace gridtune::ui {
namespace {

/// The same objects in any order, or the same query of the scene.
bool isAboutSameThings(const Question& a, const Question& b)
{
    const auto* query = std::get_if<SceneQueryKey>(&a);
    const auto* keys = std::get_if<std::vector<BodyKey>>(&a);
    if (a.index() != b.index())
        return false;
    return query ? *query == std::get<SceneQueryKey>(b)
                 : keys && std::ranges::is_permutation(*keys, std::get<std::vector<BodyKey>>(b));
}

} // namespace

bool canExplain(const ShownFrame& shown)
{
    // A hash with no objects has no regions.
    return !shown.problem &&
           (!shown.result.regions.empty() || kindOf(shown.choice).structure == Structure::Hash);
}

Inquiry::Inquiry(Document& document, Transport& transport, const LiveFrame& live)
    : m_document(document), m_transport(transport), m_live(live)
{
    connect(&live, &LiveFrame::changed, this, [this] {
        if (std::exchange(m_lastQueryCount, queryCount()) != queryCount())
            emit queryCountChanged();
        if (hasQuestion())
            request();
    });
    connect(&document, &Document::replaced, this, [this] { setQuestion({}); });
    connect(&document, &Document::selectionChanged, this, &Inquiry::followSelection);
    // An edit may give a selected object another id.
    connect(&document, &Document::sceneChanged, this, [this] {
        if (isAboutSelection())
            followSelection();
    });
    connect(&transport, &Transport::stateChanged, this, [this] {
        if (m_operation && m_transport.isPlaying())
            stepThrough({});
    });
}

void Inquiry::ask(Question question)
{
    std::vector<std::string> painted;
    if (const auto* keys = std::get_if<std::vector<BodyKey>>(&question)) {
        for (const BodyKey& key : *keys) {
            if (key.origin == Origin::Object)
                painted.push_back(key.name);
        }
    } else if (const auto* query = std::get_if<SceneQueryKey>(&question)) {
        painted.push_back(query->name);
    }
    m_document.select(painted.empty() ? Selection() : selectByIds(m_document.scene(), painted));
    setQuestion(std::move(question));
    if (hasQuestion())
        emit asked();
}

void Inquiry::askAboutNextQuery(bool backward)
{
    const std::size_t count = queryCount();
    if (count == 0)
        return;
    const ShownFrame& shown = *m_live.shown();
    if (const auto index = queryAskedAbout(m_question, *shown.scene, shown.result.frame))
        ask(QueryKey{(*index + (backward ? count - 1 : 1)) % count});
    else
        ask(QueryKey{backward ? count - 1 : 0});
}

void Inquiry::setTentative(bool tentative)
{
    m_isTentative = tentative;
    emit changed();
}

void Inquiry::setFollowsSelection(bool follows)
{
    if (std::exchange(m_followsSelection, follows) == follows)
        return;
    if (!hasQuestion())
        followSelection();
    else if (m_isUnasked && !follows)
        setQuestion({});
}

/// None unless one object, two objects or one query are selected, and nothing else.
Question Inquiry::questionOnSelection() const
{
    const Scene& scene = m_document.scene();
    const Selection& selection = m_document.selection();
    if (selection.size() == 1 && !selection.queries.empty())
        return SceneQueryKey{scene.queries[*selection.queries.begin()].id.text};
    if (selection.empty() || selection.size() > 2 || selection.objects.size() != selection.size())
        return {};
    std::vector<BodyKey> keys;
    keys.reserve(selection.size());
    for (const std::size_t index : selection.objects)
        keys.push_back({Origin::Object, scene.objects[index]->id.text});
    return keys;
}

bool Inquiry::isAboutSelection() const
{
    const auto* keys = std::get_if<std::vector<BodyKey>>(&m_question);
    return keys ? std::ranges::count(*keys, Origin::Object, &BodyKey::origin) == std::ssize(*keys)
                : std::holds_alternative<SceneQueryKey>(m_question);
}

void Inquiry::followSelection()
{
    Question question = questionOnSelection();
    if (isAboutSameThings(question, m_question))
        return;
    if (m_followsSelection && question.index() != 0) {
        setQuestion(std::move(question));
        m_isUnasked = true;
    } else if (isAboutSelection()) {
        setQuestion({});
    }
}

void Inquiry::setQuestion(Question question)
{
    m_question = std::move(question);
    stepThrough({});
}

void Inquiry::stepThrough(std::optional<TracedOperation> operation)
{
    m_operation = operation;
    m_isUnasked = false;
    m_step = 0;
    m_steppedTree.reset();
    ++m_asked;
    if (operation) {
        // They may hold the trace of another operation.
        m_findings.reset();
        m_transport.setPlaying(false);
    }
    request();
    emit changed();
    if (operation)
        emit asked();
}

void Inquiry::setStep(std::size_t step)
{
    m_steppedTree.reset();
    if (const Trace* steps = trace()) {
        m_step = std::min(step, steps->steps.size() - 1);
        m_steppedTree =
            std::make_shared<const CellTree>(steps->cellsAt(m_step), m_findings->shown->scene->dimensions());
    }
    emit changed();
}

void Inquiry::request()
{
    const std::shared_ptr<const ShownFrame>& shown = m_live.shown();
    if (!hasQuestion() || !canExplain(*shown)) {
        m_job.cancel();
        m_answered = m_asked;
        m_findings.reset();
        setStep(m_step);
        return;
    }
    m_job.follow([this, shown, question = m_question, operation = m_operation,
                  asked = m_asked](const Job::Link& link) {
        const auto findings = std::make_shared<const Findings>(
            Findings{shown, answerTo(question, operation, *shown->scene, shown->choice, shown->result)});
        link.post([this, findings, asked] {
            // An answer to the question before is still worth showing while the next is worked out.
            if (asked != m_asked && m_operation)
                return;
            m_answered = asked;
            m_findings = findings;
            setStep(m_step);
        });
    });
}

void Inquiry::giveUp(const Error& error)
{
    setQuestion({});
    emit failed(tr("The question was not answered: %1.").arg(messageOf(error)));
}

} // namespace gridtune::ui

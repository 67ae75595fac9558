#include "ui/teaching/compare_view.hpp"

#include "ui/panels/timeline/funnel.hpp"
#include "ui/panels/tune/target_box.hpp"
#include "ui/teaching/phrases.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace gridtune::ui {
namespace {

/// One of the two halves.
class Half : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CompareView)

public:
    Half(Workspace& workspace, Canvas* canvas, Canvas::Side side)
        : m_workspace(workspace), m_isPinned(side == Canvas::Side::Pinned), m_summary(quietLabel())
    {
        setObjectName(m_isPinned ? "pinnedHalf" : "currentHalf");
        // Both are as wide, whatever is in them.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(0);
        layout->addWidget(m_header = makeHeader());
        layout->addWidget(canvas, 1);
        layout->addWidget(m_footer = makeFooter());
        connect(&workspace.document, &Document::sceneChanged, this, &Half::showChoice);
        connect(&workspace.live, &LiveFrame::changed, this, &Half::showCounts);
        showChoice();
    }

private:
    TargetChoice choice() const
    {
        const Scene& scene = m_workspace.document.scene();
        return m_isPinned ? scene.pinned().value_or(scene.grid) : scene.grid;
    }

    template <class Member, class Value>
    void change(Member TargetChoice::* member, const Value& value)
    {
        TargetChoice changed = choice();
        changed.*member = value;
        Draft draft = m_workspace.document.draft();
        if (!m_isPinned)
            draft.scene.grid = changed;
        else if (draft.scene.comparison)
            draft.scene.comparison->pinned = changed;
        m_workspace.document.applyOrReport(m_isPinned ? tr("Change Pinned Setting") : tr("Change Setting"),
                                           std::move(draft));
    }

    QSpinBox* addNumber(QHBoxLayout& row, const QString& label, std::pair<int, int> range,
                        std::optional<int> TargetChoice::* member)
    {
        auto* box = new QSpinBox;
        box->setRange(range.first, range.second);
        box->setKeyboardTracking(false);

        box->setAccessibleName((m_isPinned ? tr("Pinned %1") : tr("Current %1")).arg(label));
        makeCompact(box, QString::number(std::min(range.second, 1024)));
        connect(box, &QSpinBox::valueChanged, this, [this, member](int value) { change(member, value); });
        row.addWidget(quietLabel(label));
        row.addWidget(box);
        return box;
    }

    QWidget* makeHeader()
    {
        auto* header = new QWidget;
        auto* row = new QHBoxLayout(header);
        row->setContentsMargins(10, 5, 10, 5);
        m_target = new TargetBox(&TargetKind::name);
        m_target->setAccessibleName(m_isPinned ? tr("Pinned target") : tr("Current target"));
        m_target->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_target, &TargetBox::chosen, this,
                [this](const std::string& name) { change(&TargetChoice::target, name); });
        row->addWidget(m_target, 1);
        m_depth = addNumber(*row, tr("depth"), {0, largestDepth}, &TargetChoice::maxDepth);
        m_limit = addNumber(*row, tr("limit"), {1, largestCellLimit}, &TargetChoice::cellLimit);
        return header;
    }

    QWidget* makeSwap()
    {
        QPushButton* swap = linkButton(tr("Swap"));
        swap->setAccessibleName(tr("Swap sides"));
        swap->setToolTip(tr("Exchange the two sides. The tools and the Why tab work on the right one."));
        connect(swap, &QPushButton::clicked, this, [this] {
            Draft draft = m_workspace.document.draft();
            draft.scene.comparison = Comparison{std::exchange(draft.scene.grid, choice())};
            m_workspace.document.applyOrReport(tr("Swap Sides"), std::move(draft));
        });
        return swap;
    }

    QWidget* makeFooter()
    {
        auto* footer = new QWidget;
        auto* grid = new QGridLayout(footer);
        grid->setContentsMargins(12, 4, 12, 4);
        m_summary->setObjectName("summary");
        m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        // Room for the link, so that both canvases are as high.
        m_summary->setContentsMargins(0, 2, 0, 2);
        auto* top = new QHBoxLayout;
        top->addWidget(m_summary, 1);
        if (m_isPinned)
            top->addWidget(makeSwap());
        grid->addLayout(top, 0, 0, 1, 3);
        m_funnel.emplace(*grid, 1);
        grid->setVerticalSpacing(1);
        return footer;
    }

    void showChoice()
    {
        const bool isShown = m_workspace.document.scene().isSideBySide();
        m_header->setVisible(isShown);
        m_footer->setVisible(isShown);
        const QSignalBlocker quietDepth(m_depth);
        const QSignalBlocker quietLimit(m_limit);
        m_target->showTarget(choice().target, m_workspace.document.scene().dimensions());
        m_depth->setValue(settingOf(choice()).maxDepth);
        m_limit->setValue(settingOf(choice()).cellLimit);
        m_funnel->showStages(m_workspace.document.scene().volume, false);
    }

    void showCounts()
    {
        const ShownFrame& current = *m_workspace.live.shown();
        if (!m_workspace.document.scene().isSideBySide() || !current.pinned)
            return;
        const ShownFrame& own = m_isPinned ? *current.pinned : current;
        const ShownFrame& other = m_isPinned ? current : *current.pinned;
        const FrameCounts& counts = own.result.counts;
        m_funnel->showCounts(own.problem ? nullptr : &counts, other.problem ? nullptr : &other.result.counts);
        QString text = tr("%1: %2, %3 deep")
                           .arg(m_isPinned ? tr("Pinned") : tr("Current"), Phrases::cells(counts.cells))
                           .arg(counts.depth);
        const std::size_t missed = own.verdict ? own.verdict->missed.size() : 0;
        if (missed > 0)
            text = tr("%1, %2 missed").arg(text, countText(missed));
        m_summary->setText(own.problem ? sentenceOf({own.problem->cause}) : text);
        setRole(m_summary, own.problem || missed > 0 ? "problem" : "");
    }

    Workspace& m_workspace;
    bool m_isPinned;
    QLabel* m_summary;
    QWidget* m_header = nullptr;
    QWidget* m_footer = nullptr;
    TargetBox* m_target = nullptr;
    QSpinBox* m_depth = nullptr;
    QSpinBox* m_limit = nullptr;
    std::optional<Funnel> m_funnel;
};

} // namespace

CompareView::CompareView(Workspace& workspace, Canvas* canvas)
    : m_canvas(canvas), m_twin(new Canvas(workspace, Canvas::Side::Pinned))
{
    auto* pinned = new Half(workspace, m_twin, Canvas::Side::Pinned);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    row->addWidget(pinned, 1);
    row->addWidget(new Half(workspace, canvas, Canvas::Side::Current), 1);
    pinned->hide();
    setMinimumWidth(canvas->minimumWidth());

    connect(canvas, &Canvas::steered, m_twin, [this] { m_twin->follow(*m_canvas); });
    connect(m_twin, &Canvas::steered, canvas, [this] {
        if (m_twin->isVisible())
            m_canvas->follow(*m_twin);
    });
    const Document& document = workspace.document;
    connect(&document, &Document::sceneChanged, this, [this, pinned, &document] {
        const bool isShown = document.scene().isSideBySide();
        if (isShown && pinned->isHidden())
            m_twin->follow(*m_canvas);
        pinned->setVisible(isShown);
    });
}

std::vector<CanvasSnapshot> CompareView::stills() const
{
    if (!m_twin->isVisible())
        return {m_canvas->snapshot()};
    return {m_twin->snapshot(), m_canvas->snapshot()};
}

} // namespace gridtune::ui

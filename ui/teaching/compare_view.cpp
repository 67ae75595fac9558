#include "ui/teaching/compare_view.hpp"

#include "core/tuning/wording.hpp"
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
        connect(&workspace.viewpoint, &Viewpoint::changed, this, &Half::showCounts);
        connect(&workspace.frameTimer, &FrameTimer::changed, this, &Half::showCounts);
        showChoice();
    }

private:
    TargetChoice choice() const
    {
        const Scene& scene = m_workspace.document.scene();
        return m_isPinned ? scene.pinned().value_or(scene.grid) : scene.grid;
    }

    void change(const TargetChoice& changed)
    {
        Draft draft = m_workspace.document.draft();
        if (!m_isPinned)
            draft.scene.grid = changed;
        else if (draft.scene.comparison)
            draft.scene.comparison->pinned = changed;
        m_workspace.document.applyOrReport(m_isPinned ? tr("Change Pinned Setting") : tr("Change Setting"),
                                           std::move(draft));
    }

    void addNumber(QHBoxLayout& row, const Parameter& parameter)
    {
        const bool isWhole = parameter.scale != Parameter::Scale::Length;
        QDoubleSpinBox* box = numberBox();
        box->setDecimals(isWhole ? 0 : 6);
        box->setRange(parameter.least, parameter.most);
        box->setStepType(isWhole ? QAbstractSpinBox::DefaultStepType
                                 : QAbstractSpinBox::AdaptiveDecimalStepType);
        box->setKeyboardTracking(false);
        const QString noun = toText(parameter.noun);
        box->setAccessibleName((m_isPinned ? tr("Pinned %1") : tr("Current %1")).arg(noun));
        makeCompact(box, QString::number(std::min(parameter.most, 1024.0)));
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, box, &parameter](double value) {
            // A box hands over half-typed text as it is hidden, in the middle of the edit that hides it.
            if (!box->isVisible())
                return;
            change({choice().target, choice().setting.with(parameter.name, value)});
            // It may have been refused.
            showChoice();
        });
        row.addWidget(quietLabel(noun));
        row.addWidget(box);
        m_numbers.emplace_back(&parameter, box);
    }

    /// A field for each parameter that the tuner sweeps.
    void makeNumbers(const TargetKind& kind)
    {
        if (m_numberRow) {
            m_numberRow->hide();
            m_numberRow->deleteLater();
        }
        m_kind = &kind;
        m_numbers.clear();
        auto* row = new QHBoxLayout(m_numberRow = new QWidget);
        row->setContentsMargins(0, 0, 0, 0);
        for (const Parameter& parameter : kind.parameters) {
            if (parameter.isSwept() && parameter.initial.isNumber())
                addNumber(*row, parameter);
        }
        m_header->layout()->addWidget(m_numberRow);
        QWidget* before = m_target;
        for (const auto& [parameter, box] : m_numbers)
            setTabOrder(std::exchange(before, box), box);
    }

    QWidget* makeHeader()
    {
        auto* header = new QWidget;
        auto* row = new QHBoxLayout(header);
        row->setContentsMargins(10, 5, 10, 5);
        m_target = new TargetBox(&TargetKind::name);
        m_target->setAccessibleName(m_isPinned ? tr("Pinned implementation") : tr("Current implementation"));
        m_target->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_target, &TargetBox::chosen, this,
                [this](const std::string& name) { change(withTarget(choice(), *findTarget(name).value())); });
        row->addWidget(m_target, 1);
        return header;
    }

    QWidget* makeSwap()
    {
        QPushButton* swap = linkButton(tr("Swap"));
        swap->setAccessibleName(tr("Swap sides"));
        swap->setToolTip(tr("Exchange the two sides. The tools and the Explain tab work on the right one."));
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
        makeSmall(m_summary);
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
        const TargetChoice own = choice();
        if (&kindOf(own) != m_kind)
            makeNumbers(kindOf(own));
        m_target->showTarget(std::string(m_kind->name), m_workspace.document.scene().dimensions());
        for (const auto& [parameter, box] : m_numbers) {
            const QSignalBlocker quiet(box);
            box->setValue(valueOf(*parameter, own.setting).number());
        }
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
        const std::optional<double> cost = m_workspace.frameTimer.costOf(own);
        QString text =
            tr("%1: %2, %3")
                .arg(m_isPinned ? tr("Pinned") : tr("Current"),
                     cost ? toText(millisecondsText(*cost, kindOf(own.choice).isTimed())) : tr("… ms"),
                     Phrases::cells(counts.cells));
        if (kindOf(own.choice).structure == Structure::Tree && !m_workspace.viewpoint.isPresenting())
            text = tr("%1, %2 deep").arg(text).arg(counts.depth);
        const std::size_t missed = own.verdict ? own.verdict->missedCount() : 0;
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
    const TargetKind* m_kind = nullptr; ///< That the numbers are for.
    QWidget* m_numberRow = nullptr;
    std::vector<std::pair<const Parameter*, QDoubleSpinBox*>> m_numbers;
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

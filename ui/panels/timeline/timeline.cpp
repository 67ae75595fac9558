#include "ui/panels/timeline/timeline.hpp"

#include "core/formats/text/field.hpp"
#include "ui/panels/timeline/cost_plot.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace gridtune::ui {

Timeline::Timeline(Workspace& workspace) : m_workspace(workspace), m_frame(plainLabel())
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 12, 8);
    layout->setSpacing(4);
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(new CostPlot(workspace), 1);

    Transport& transport = workspace.transport;
    m_play = addButton(*row, "play", tr("Play"), Qt::Key_F5);
    connect(m_play, &QAction::triggered, this,
            [&transport] { transport.setPlaying(!transport.isPlaying()); });
    connect(addButton(*row, "previous", tr("Previous Frame"), Qt::Key_Comma), &QAction::triggered, this,
            [&transport] { transport.step(-1); });
    connect(addButton(*row, "next", tr("Next Frame"), Qt::Key_Period), &QAction::triggered, this,
            [&transport] { transport.step(1); });
    row->addSpacing(8);
    addSpeed(*row);
    row->addSpacing(10);
    m_frame->setObjectName("frameLabel");
    m_frame->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    keepRoomFor(m_frame, tr("One frame"));
    row->addWidget(m_frame, 1);
    auto* extras = new QWidget;
    row->addWidget(extras);
    addLegend(*new QHBoxLayout(extras));
    // A presentation's large text leaves no room for them.
    connect(&workspace.viewpoint, &Viewpoint::changed, this,
            [extras, &viewpoint = workspace.viewpoint] { extras->setHidden(viewpoint.isPresenting()); });

    connect(&transport, &Transport::stateChanged, this, &Timeline::showState);
    connect(&workspace.live, &LiveFrame::changed, this, &Timeline::showFrame);
    showState();
}

void Timeline::addLegend(QHBoxLayout& row)
{
    row.setContentsMargins(0, 0, 0, 0);
    row.setSpacing(2);
    QLabel* unit = plainLabel(tr("ms/frame"));
    unit->setObjectName("costUnit");
    connect(&m_workspace.profiler, &Profiler::changed, unit, [unit, &profiler = m_workspace.profiler] {
        unit->setText(profiler.isEstimate() ? tr("≈ ms/frame") : tr("ms/frame"));
    });
    for (const auto& [label, role] : {std::pair(unit, "time"),
                                      {plainLabel(tr("splits")), "splits"},
                                      {plainLabel(tr("merges")), "merges"}}) {
        setRole(label, role);
        makeSmall(label);
        label->setContentsMargins(0, 0, 8, 0);
        row.addWidget(label);
        if (label != unit)
            connect(&m_workspace.document, &Document::sceneChanged, label, [this, label] {
                label->setVisible(kindOf(m_workspace.document.scene().grid).structure == Structure::Tree);
            });
    }
    addWorstFrame(row);
}

QAction* Timeline::addButton(QHBoxLayout& row, const QString& icon, const QString& text,
                             const QKeySequence& key)
{
    QAction* action = addAction(themedIcon(icon), text, key);
    action->setObjectName(icon);
    row.addWidget(iconButton(action));
    return action;
}

void Timeline::addSpeed(QHBoxLayout& row)
{
    auto* speed = new QComboBox;
    speed->setAccessibleName(tr("Playback speed"));
    speed->setToolTip(tr("Playback speed. 1× is 60 frames a second."));
    speed->setFocusPolicy(Qt::TabFocus);
    for (const double factor : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0})
        speed->addItem(tr("%1×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { m_workspace.transport.setSpeed(speed->currentData().toDouble()); });
    row.addWidget(speed);
}

void Timeline::addWorstFrame(QHBoxLayout& row)
{
    QPushButton* button = linkButton(tr("Worst frame"));
    button->setObjectName("worstFrame");
    const Profiler& profiler = m_workspace.profiler;
    const QAction* action = addAction(tr("Go to Worst Frame"), Qt::Key_W, this, [this, &profiler] {
        m_workspace.transport.setPlaying(false);
        m_workspace.transport.seek(worstFrame(profiler.costs()));
    });
    button->setToolTip(
        withShortcut(tr("The frame in which the broadphase takes longest"), action->shortcut()));
    button->setEnabled(false);
    connect(&profiler, &Profiler::changed, this,
            [button, &profiler] { button->setEnabled(profiler.costs().size() > 1); });
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    row.addWidget(button);
}

void Timeline::showState()
{
    const Transport& transport = m_workspace.transport;
    m_play->setIcon(themedIcon(transport.isPlaying() ? "pause" : "play"));
    m_play->setText(transport.isPlaying() ? tr("Pause") : tr("Play"));
    m_play->setToolTip(withShortcut(m_play->text(), m_play->shortcut()));
    for (QAction* action : actions())
        action->setEnabled(transport.frameCount() > 1);
}

void Timeline::showFrame()
{
    const Frame& frame = m_workspace.live.shown()->result.frame;
    const int count = m_workspace.transport.frameCount();
    const QString number = toText(numberText(frame.number));
    m_frame->setText(count == 1 ? tr("One frame") : tr("%1 / %2").arg(number, countText(count)));
}

} // namespace gridtune::ui

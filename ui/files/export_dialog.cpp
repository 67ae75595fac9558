#include "ui/files/export_dialog.hpp"

#include "core/tuning/wording.hpp"
#include "ui/document/document.hpp"
#include "ui/files/adapter_dialog.hpp"
#include "ui/files/export_words.hpp"
#include "ui/panels/notice_bar.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>

namespace gridtune::ui {
namespace {

enum ExportPage { UsagePage, FilePage };

QStringList namesOfChoices()
{
    QStringList names;
    for (const TargetKind* target : dropInTargets())
        names.append("dropIn_" + toText(target->name));
    return names << "configAlone";
}

} // namespace

ExportDialog::ExportDialog(ExportOffer offer, DropInTimer& timer, QWidget* parent)
    : CodeDialog(tr("Export to Your Game"), parent),
      m_offer(std::move(offer)),
      m_timer(timer),
      m_choices(new ExportChoices(namesOfChoices())),
      m_status(noteLabel()),
      m_action(new QPushButton),
      m_progress(new QProgressBar),
      m_pages(new QTabBar),
      m_warning(problemLabel())
{
    layOut();
    const TargetKind& kind = kindOf(m_offer.scene->grid);
    if (m_offer.dropIn)
        m_picked = m_offer.dropIn;
    for (const ExportFormat& format : exportFormats())
        languages().addItem(toText(format.title), toText(format.name));
    rememberLanguage(languageSettingOf(kind), toText(kind.exportFormat));
    if (m_offer.language)
        languages().setCurrentIndex(languages().findData(toText(m_offer.language->name)));

    connect(&languages(), &QComboBox::currentIndexChanged, this, &ExportDialog::followLanguage);
    connect(m_choices, &ExportChoices::picked, this, &ExportDialog::followPick);
    connect(m_pages, &QTabBar::currentChanged, this, &ExportDialog::showFile);
    connect(m_action, &QPushButton::clicked, this, [this] {
        // Acting shows another status, which replaces the member.
        const std::function<void()> act = m_act;
        act();
    });
    connect(this, &CodeDialog::copied, this, [this] {
        if (m_pages->isHidden() || m_pages->currentIndex() == FilePage)
            m_copied = chosen();
    });
    connect(&timer, &DropInTimer::progressed, this, &ExportDialog::showStatus);
    connect(&timer, &DropInTimer::finished, this, [this] { endTiming({}); });
    connect(&timer, &DropInTimer::failed, this,
            [this](const Error& error) { endTiming(ExportWords::failure(error)); });
    followLanguage();
}

void ExportDialog::layOut()
{
    m_status->setObjectName("status");
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    keepLinesFor(m_status, 2);
    m_action->setObjectName("statusAction");
    m_action->setAutoDefault(false);
    m_progress->setAccessibleName(tr("Progress of the timing"));
    m_progress->setTextVisible(false);
    setRole(m_progress, "waiting");
    m_pages->setAccessibleName(tr("What the preview shows"));
    m_pages->addTab(tr("How to use it"));
    m_pages->addTab({});
    m_pages->setDrawBase(false);
    m_pages->setExpanding(false);
    m_warning->setObjectName("warning");

    auto* status = new QHBoxLayout;
    status->addWidget(m_status, 1);
    status->addWidget(m_progress);
    status->addWidget(m_action);
    head().addLayout(languageRow(tr("A drop-in is a whole broadphase in one file, with no dependencies")));
    head().addWidget(m_choices);
    head().addLayout(status);
    head().addWidget(m_pages);
    foot().addWidget(m_warning);
    QWidget* before = &languages();
    for (QWidget* next : m_choices->buttons() + QWidgetList{m_action, m_pages})
        setTabOrder(std::exchange(before, next), next);
}

const ExportFormat& ExportDialog::language() const
{
    return exportFormats()[languages().currentIndex()];
}

const TargetKind* ExportDialog::targetOf(int row)
{
    return row < std::ssize(dropInTargets()) ? dropInTargets()[row] : nullptr;
}

int ExportDialog::rowOf(const TargetKind* target)
{
    const std::vector<const TargetKind*> targets = dropInTargets();
    return static_cast<int>(std::ranges::find(targets, target) - targets.begin());
}

Result<DropIn> ExportDialog::dropInFor(const TargetKind& target) const
{
    return findDropIn(language().name, target.name, m_offer.scene->dimensions());
}

const TuningOption* ExportDialog::timed(const TargetKind& target) const
{
    const DropInTimes* times = m_timer.timesIn(language());
    return times ? times->of(target) : nullptr;
}

TargetChoice ExportDialog::choiceFor(const TargetKind& target) const
{
    const TuningOption* option = timed(target);
    return option ? option->choice : m_offer.untimedChoice(target);
}

ExportedFile ExportDialog::chosen() const
{
    const TargetKind* target = targetOf(m_choices->current());
    return {&language(), target ? std::optional(choiceFor(*target)) : std::nullopt};
}

void ExportDialog::showMisses(const QString& warning)
{
    m_misses = warning;
    showStatus();
}

void ExportDialog::done(int result)
{
    m_timer.cancel();
    CodeDialog::done(result);
}

void ExportDialog::followLanguage()
{
    m_timer.cancel();
    m_whyUntimed.clear();
    m_choices->setCurrent(rowOf(wanted()));
    timeIfNeeded();
}

void ExportDialog::followPick()
{
    // With only one choice, a click says nothing.
    if (!hasDropIns(language()))
        return;
    m_picked = targetOf(m_choices->current());
    QSettings().setValue(dropInSettingOf(kindOf(m_offer.scene->grid)), *m_picked != nullptr);
    timeIfNeeded();
}

const TargetKind* ExportDialog::wanted() const
{
    if (!hasDropIns(language()))
        return nullptr;
    if (m_picked || !m_offer.leadsToDropIn(language()))
        return m_picked.value_or(nullptr);
    if (const DropInTimes* times = m_timer.timesIn(language()))
        return &kindOf(times->best.front().choice);
    const std::vector<const TargetKind*> targets = dropInTargets();
    return m_offer.hasSettingFor(*targets.back()) ? targets.back() : targets.front();
}

void ExportDialog::timeIfNeeded()
{
    const TargetKind* target = targetOf(m_choices->current());
    if (target && dropInFor(*target) && !m_offer.scene->isEmpty() && !m_timer.progress() &&
        !m_timer.timesIn(language()) && m_whyUntimed.isEmpty())
        startTiming();
    else
        refresh();
}

void ExportDialog::startTiming()
{
    m_whyUntimed.clear();
    m_timer.start(language(), rememberedRuntime(language().name));
    refresh();
}

void ExportDialog::endTiming(const QString& whyUntimed)
{
    m_timer.cancel();
    m_whyUntimed = whyUntimed;
    m_choices->setCurrent(rowOf(wanted()));
    refresh();
}

void ExportDialog::refresh()
{
    for (const TargetKind* target : dropInTargets())
        m_choices->showLine(rowOf(target), lineOf(*target));
    m_choices->showLine(rowOf(nullptr), {tr("Config alone"), ExportWords::config(m_offer.config)});
    showStatus();
    showFile();
}

ExportChoices::Line ExportDialog::lineOf(const TargetKind& target) const
{
    ExportChoices::Line line{ExportWords::title(target, m_offer.scene->dimensions())};
    line.isEnabled = hasDropIns(language());
    if (!dropInFor(target)) {
        line.setting = ExportWords::languagesOf(target, m_offer.scene->dimensions());
    } else if (m_timer.progress()) {
        line.cost = tr("Timing...");
    } else if (!targetOf(m_choices->current()) && !timed(target)) {
        line.setting = tr("Select it to time it on your scene");
    } else {
        const TuningOption* option = timed(target);
        line.setting = ExportWords::setting(choiceFor(target));
        line.cost = option ? ExportWords::cost(*option) : tr("Not timed");
        line.gain = option ? ExportWords::gain(*option, *m_timer.timesIn(language())) : QString();
    }
    return line;
}

ExportDialog::Status ExportDialog::configStatus()
{
    if (!m_offer.config)
        return {sentenceOf(m_offer.config.error()), "problem"};
    if (const auto text = chosen().textFor(*m_offer.scene); !text)
        return {tr("This cannot be exported: %1.").arg(messageOf(text.error())), "problem"};
    if (!m_offer.recommended)
        return {tr("A config has the setting, the world and the layers, for a broadphase that you have.")};
    return {tr("This is your current setting. The recommendation is %1.")
                .arg(toText(settingText(kindOf(*m_offer.config).parameters, *m_offer.recommended))),
            "heading", tr("&Apply the Recommendation"), [this] { done(Detoured); }};
}

ExportDialog::Status ExportDialog::dropInStatus(const TargetKind& target)
{
    const auto timeThem = [this] { startTiming(); };
    if (!dropInFor(target))
        return {tr("This scene is 3D, but the %1 drop-ins are 2D only. Those in C# do 3D.")
                    .arg(toText(language().title)),
                "problem", tr("&Use C#"),
                [this] { languages().setCurrentIndex(languages().findData("csharp")); }};
    if (m_timer.progress())
        return {ExportWords::progress(language()), "quiet", tr("S&top Timing"),
                [this] { endTiming(tr("You stopped the timing.")); }};
    const DropInTimes* times = m_timer.timesIn(language());
    if (const TuningOption* option = timed(target))
        return {ExportWords::timing(*option, *times), option->misses.missed > 0 ? "problem" : "quiet",
                tr("&Time Again"), timeThem};
    const QString untimed = m_offer.hasSettingFor(target)
                                ? tr("The file has the scene's setting, which was not timed in %1.")
                                : tr("The file has the default setting, which was not timed in %1.");
    const QString consequence = untimed.arg(toText(language().title));
    if (m_offer.scene->isEmpty())
        return {tr("The scene is empty. %1").arg(consequence), "problem"};
    return {(times ? summaryOf(times->notes) + '.' : m_whyUntimed) + ' ' + consequence, "problem",
            tr("&Time Again"), timeThem};
}

void ExportDialog::showStatus()
{
    const TargetKind* target = targetOf(m_choices->current());
    const Status status = target ? dropInStatus(*target) : configStatus();
    m_status->setText(status.text);
    setRole(m_status, status.role);
    m_action->setText(status.action);
    m_action->setVisible(status.act != nullptr);
    m_act = status.act;
    m_progress->setVisible(target && m_timer.progress());
    m_progress->setValue(qRound(100 * m_timer.progress().value_or(Progress()).share));
    setRole(m_warning, m_misses ? "problem" : "quiet");
    showProblem(m_warning, target ? QString() : m_misses.value_or(tr("Checking for missed collisions...")));
}

void ExportDialog::showFile()
{
    const ExportedFile file = chosen();
    const Result<std::string> text =
        file.dropIn || m_offer.config ? file.textFor(*m_offer.scene) : fail(m_offer.config.error());
    const bool showsUsage = text && file.dropIn && m_pages->currentIndex() == UsagePage;
    const bool isReady = text && !(file.dropIn && m_timer.progress());
    m_pages->setVisible(file.dropIn && text);
    m_pages->setTabText(FilePage, file.name());
    showCode(toText(showsUsage
                        ? dropInUsage(*dropInFor(kindOf(*file.dropIn)), *m_offer.scene, file.dropIn->setting)
                        : text.value_or("")));
    copyButton().setEnabled(isReady);
    saveButton().setEnabled(isReady);
    const bool isUntimed = isReady && file.dropIn && !timed(kindOf(*file.dropIn));
    saveButton().setText(isUntimed ? tr("&Save Untimed...") : tr("&Save..."));
    // Enter, pressed in impatience, must not save what has just failed to be timed.
    saveButton().setAutoDefault(!isUntimed);
    saveButton().setDefault(!isUntimed);
    setRole(&saveButton(), isUntimed ? "" : "primary");
}

} // namespace gridtune::ui

#include "ui/panels/tune/option_list.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/setting_scale.hpp"
#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/widgets.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace gridtune::ui {
namespace {

enum OptionRole { CostTextRole = Qt::UserRole, GainTextRole, MissedTextRole, BarShareRole };

/// Two lines: the title, the cost and the gain, and under them the bar and the misses.
class OptionPainter final : public QStyledItemDelegate {
public:
    explicit OptionPainter(OptionList* list) : QStyledItemDelegate(list), m_list(*list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, m_list.rowHeight()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colors& colors = currentColors();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(m_list.isEnabled() ? 1 : 0.4);
        if (isSelected) {
            painter->setPen(m_list.hasFocus() ? QPen(colors.accent) : QPen(Qt::NoPen));
            painter->setBrush(mixed(colors.field, colors.accent, 0.16));
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        }
        const QRect inside = option.rect.adjusted(8, 2, -8, -1);
        const int line = m_list.fontMetrics().height();
        paintFigures(*painter, {inside.topLeft(), QSize(inside.width(), line)}, index, isSelected);
        paintBar(*painter, inside.adjusted(0, line, 0, 0), index);
        painter->restore();
    }

private:
    /// Of the widest text that any row has in that role.
    int columnWidth(OptionRole role, const QFont& font) const
    {
        int width = 0;
        for (int row = 0; row < m_list.count(); ++row)
            width = std::max(width,
                             QFontMetrics(font).horizontalAdvance(m_list.item(row)->data(role).toString()));
        return width == 0 ? 0 : width + 8;
    }

    void paintFigures(QPainter& painter, QRect line, const QModelIndex& index, bool isSelected) const
    {
        const QFont plain = m_list.font();
        QFont bold = plain;
        bold.setBold(true);
        painter.setPen(currentColors().text);
        for (const auto& [role, font] : {std::pair(GainTextRole, bold), {CostTextRole, plain}}) {
            painter.setFont(font);
            painter.drawText(line, Qt::AlignRight, index.data(role).toString());
            line.setWidth(line.width() - columnWidth(role, font));
        }
        const QString title = index.data().toString();
        painter.setFont(isSelected && QFontMetrics(bold).horizontalAdvance(title) <= line.width() ? bold
                                                                                                  : plain);
        painter.drawText(line, Qt::AlignLeft,
                         painter.fontMetrics().elidedText(title, Qt::ElideRight, line.width()));
    }

    void paintBar(QPainter& painter, const QRect& line, const QModelIndex& index) const
    {
        const Colors& colors = currentColors();
        painter.setFont(smallFontOf(m_list));
        painter.setPen(colors.bad);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         index.data(MissedTextRole).toString());
        if (!index.data(BarShareRole).isValid())
            return;
        const double room = line.width() - columnWidth(MissedTextRole, painter.font());
        painter.setPen(Qt::NoPen);
        painter.setBrush(mixed(colors.field, colors.accent, 0.7));
        painter.drawRoundedRect(QRectF(line.left(), line.center().y() - 1,
                                       std::max(3.0, room * index.data(BarShareRole).toDouble()), 3),
                                1.5, 1.5);
    }

    const OptionList& m_list;
};

double greatestCost(const Recommendation& recommendation)
{
    double greatest = recommendation.current.works() ? recommendation.current.cost : 0;
    for (const TuningOption& option : recommendation.options)
        greatest = std::max(greatest, option.cost);
    return greatest;
}

/// "quadtree-ts at depth 4, limit 10". With no `choice`, it is that of the current setting.
QString subjectOfRow(const Tuning& tuning, const TargetChoice* choice)
{
    const Sweep& sweep = tuning.sweep;
    const Setting& setting = choice ? choice->setting : tuning.recommendation.current.setting;
    if (sweep.code && choice && !choice->target.empty()) {
        const TargetKind& kind = kindOf(*choice);
        return OptionList::tr("One file in place of %1: the %2")
            .arg(toText(sweep.code->name),
                 choiceText(structureNameOf(kind, sweep.code->dimensions), kind.parameters, setting));
    }
    if (sweep.code)
        return choiceText(sweep.code->name, sweep.parameters, setting);
    return choiceText(choice ? *choice : TargetChoice{std::string(sweep.target->name), setting});
}

} // namespace

OptionList::OptionList()
{
    setObjectName("optionList");
    setAccessibleName(tr("Recommendation"));
    setItemDelegate(new OptionPainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(this, &QListWidget::currentRowChanged, this, &OptionList::picked);
    connect(this, &QListWidget::pressed, this,
            [this](const QModelIndex& index) { emit picked(index.row()); });
}

int OptionList::rowHeight() const
{
    return fontMetrics().height() + QFontMetrics(smallFontOf(*this)).ascent() + 4;
}

void OptionList::showOptions(const Tuning& tuning)
{
    const QSignalBlocker quiet(this);
    clear();
    const SweepRow& current = tuning.recommendation.current;
    addRow(tuning, tr("Current setting"), current.works() ? std::optional(current.cost) : std::nullopt,
           current.misses());
    for (const TuningOption& option : tuning.recommendation.options) {
        const bool isUnsplit =
            option.kind == OptionKind::Setting && neverSplits(tuning.sweep.parameters, option.choice.setting);
        addRow(tuning, isUnsplit ? tr("Never split") : toText(titleOf(tuning, option)), option.cost,
               option.misses);
    }
    setCurrentRow(std::min(1, count() - 1));
    updateGeometry();
}

void OptionList::addRow(const Tuning& tuning, const QString& title, std::optional<double> cost,
                        const Misses& misses)
{
    const Recommendation& recommendation = tuning.recommendation;
    const bool isCurrent = count() == 0;
    const QString noCost = tuning.sweep.code ? tr("fails") : tr("over a limit");
    const QString costFigure = cost ? toText(costText(tuning.sweep, *cost)) : noCost;
    const QString gain = isCurrent ? QString() : toText(gainText(tuning, *cost));
    const TargetChoice* choice = isCurrent ? nullptr : &recommendation.options[count() - 1].choice;

    auto* item = new QListWidgetItem(title, this);
    item->setData(CostTextRole, costFigure);
    item->setData(GainTextRole, gain);
    if (const double greatest = greatestCost(recommendation); cost && greatest > 0)
        item->setData(BarShareRole, *cost / greatest);
    const QString costFact = tuning.sweep.isJoint() ? tr("Takes %1 of each scene") : tr("%1/frame");
    QStringList facts{title, subjectOfRow(tuning, choice),
                      cost ? costFact.arg(costFigure) : toText(recommendation.current.problem)};
    if (!gain.isEmpty())
        facts.append(tr("%1 as fast as the current setting").arg(gain));
    if (misses.missed > 0) {
        item->setData(MissedTextRole, tr("%1 missed").arg(countText(misses.missed)));
        facts.append(tr("Misses %1").arg(toText(missesText(misses))));
    }
    item->setData(Qt::AccessibleTextRole, facts.join(". "));
    item->setToolTip(plainTooltip(facts.mid(1).join('\n')));
}

/// Space previews the selected row, and Esc goes on to the window.
void OptionList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space)
        emit picked(currentRow());
    else
        QListWidget::keyPressEvent(event);
}

} // namespace gridtune::ui

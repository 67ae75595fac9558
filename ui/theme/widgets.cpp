#include "ui/theme/widgets.hpp"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFontDatabase>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QStandardItemModel>
#include <QStyle>
#include <QToolButton>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QLabel* labelWithRole(const QString& text, const char* role)
{
    QLabel* label = plainLabel(text);
    setRole(label, role);
    return label;
}

class FontWatch final : public QObject {
public:
    FontWatch(QWidget* widget, std::function<void()> fit) : QObject(widget), m_fit(std::move(fit))
    {
        m_fit();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::FontChange)
            m_fit();
        return false;
    }

private:
    std::function<void()> m_fit;
};

void fitWidthTo(QWidget* field, const QString& text)
{
    constexpr int padding = 20;
    followFont(field, [=] { field->setFixedWidth(field->fontMetrics().horizontalAdvance(text) + padding); });
}

} // namespace

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text)
{
    return labelWithRole(text, "heading");
}

QLabel* quietLabel(const QString& text)
{
    return labelWithRole(text, "quiet");
}

QLabel* noteLabel(const QString& text)
{
    QLabel* label = quietLabel(text);
    label->setWordWrap(true);
    return label;
}

QLabel* problemLabel()
{
    QLabel* label = labelWithRole({}, "problem");
    label->setObjectName("problem");
    label->setWordWrap(true);
    label->hide();
    return label;
}

void showProblem(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QLabel* richLabel()
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    label->setFocusPolicy(Qt::TabFocus);
    return label;
}

QDoubleSpinBox* numberBox()
{
    class NumberBox final : public QDoubleSpinBox {
    public:
        QString textFromValue(double value) const override
        {
            return locale()
                .toString(value, 'f', QLocale::FloatingPointShortest)
                .remove(locale().groupSeparator());
        }
    };
    return new NumberBox;
}

QPlainTextEdit* listingView()
{
    auto* view = new QPlainTextEdit;
    view->setReadOnly(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setTabChangesFocus(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    view->setTabStopDistance(view->fontMetrics().horizontalAdvance(QStringLiteral("    ")));
    return view;
}

QPushButton* linkButton(const QString& text)
{
    auto* button = new QPushButton(text);
    setRole(button, "link");
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return button;
}

QToolButton* iconButton(QAction* action)
{
    action->setIconVisibleInMenu(false);
    action->setToolTip(withShortcut(action->text(), action->shortcut()));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({20, 20});
    return button;
}

QVBoxLayout* sectionLayout(QWidget* widget, const QString& heading, QWidget* control)
{
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins(16, 6, 16, 6);
    layout->setSpacing(4);
    if (heading.isEmpty())
        return layout;
    auto* row = new QHBoxLayout;
    layout->addLayout(row);
    row->addWidget(headingLabel(heading), 1);
    if (control)
        row->addWidget(control);
    return layout;
}

QScrollArea* scrollerFor(QWidget* page)
{
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    return scroller;
}

void followFont(QWidget* widget, std::function<void()> fit)
{
    widget->installEventFilter(new FontWatch(widget, std::move(fit)));
}

QFont smallFontOf(const QWidget& widget)
{
    QFont small = widget.font();
    small.setPointSizeF(0.82 * QFontInfo(small).pointSizeF());
    return small;
}

void makeSmall(QLabel* label)
{
    label->setProperty("small", true);
}

void keepRoomFor(QWidget* widget, const QString& text)
{
    followFont(widget, [=] { widget->setMinimumWidth(widget->fontMetrics().horizontalAdvance(text)); });
}

void keepLinesFor(QWidget* widget, int lines)
{
    followFont(widget, [=] { widget->setMinimumHeight(lines * widget->fontMetrics().lineSpacing()); });
}

void makeCompact(QAbstractSpinBox* box, const QString& text)
{
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    fitWidthTo(box, text);
}

void makeCompact(QLineEdit* edit, const QString& text)
{
    edit->setAlignment(Qt::AlignRight);
    fitWidthTo(edit, text);
}

void fitListOf(QComboBox* box)
{
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 2 * box->fontMetrics().height());
}

void setItemEnabled(QComboBox* box, int index, bool enabled)
{
    qobject_cast<QStandardItemModel*>(box->model())->item(index)->setEnabled(enabled);
}

void setRole(QWidget* widget, const char* role)
{
    const QString name = QString::fromLatin1(role);
    if (widget->property("role").toString() == name)
        return;
    widget->setProperty("role", name);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

} // namespace gridtune::ui

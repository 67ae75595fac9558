#include "ui/files/code_dialog.hpp"

#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

namespace gridtune::ui {

CodeDialog::CodeDialog(Contents contents, QWidget* parent)
    : QDialog(parent),
      m_contents(std::move(contents)),
      m_choice(new QComboBox),
      m_preview(listingView()),
      m_problem(problemLabel()),
      m_status(quietLabel()),
      m_warning(problemLabel()),
      m_copy(new QPushButton(tr("&Copy"))),
      m_save(new QPushButton(tr("&Save...")))
{
    setWindowTitle(m_contents.title);
    m_choice->setAccessibleName(m_contents.label);
    for (const Choice& choice : m_contents.choices)
        m_choice->addItem(choice.title, choice.key);
    const QVariant key = QSettings().value(m_contents.setting, m_contents.usual);
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(key)));
    m_preview->setAccessibleName(tr("Preview"));
    m_status->setObjectName("status");
    m_status->hide();
    m_warning->setObjectName("warning");
    m_copy->setObjectName("copy");
    m_save->setObjectName("save");
    setRole(m_save, "primary");

    auto* top = new QHBoxLayout;
    top->addWidget(quietLabel(m_contents.label));
    top->addWidget(m_choice);
    top->addStretch();
    top->addWidget(quietLabel(m_contents.remark));
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(10);
    if (!m_contents.lead.isEmpty())
        layout->addLayout(leadRow());
    layout->addLayout(top);
    layout->addWidget(m_problem);
    layout->addWidget(m_preview);
    layout->addWidget(m_status);
    layout->addWidget(m_warning);
    layout->addWidget(buttons);
    m_save->setDefault(true);
    const QFontMetrics code = m_preview->fontMetrics();
    resize(QSize(code.horizontalAdvance(QChar(u'0')) * 116, code.lineSpacing() * 38)
               .boundedTo(screen()->availableSize() * 0.9));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this] {
        QSettings().setValue(m_contents.setting, m_choice->currentData());
        showChoice();
    });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_preview->toPlainText());
        m_copy->setText(tr("&Copied"));
    });
    showChoice();
}

QLayout* CodeDialog::leadRow()
{
    auto* row = new QHBoxLayout;
    if (m_contents.detour.isEmpty()) {
        row->addWidget(noteLabel(m_contents.lead));
        return row;
    }
    auto* button = new QPushButton(m_contents.detour);
    button->setObjectName("detour");
    connect(button, &QPushButton::clicked, this, [this] { done(Detoured); });
    row->addWidget(headingLabel(m_contents.lead), 1);
    row->addWidget(button);
    return row;
}

std::size_t CodeDialog::chosen() const
{
    return m_choice->currentIndex();
}

void CodeDialog::showStatus(const QString& text)
{
    m_status->setText(text);
    m_status->setVisible(!text.isEmpty());
}

void CodeDialog::showWarning(const QString& text)
{
    showStatus({});
    showProblem(m_warning, text);
}

void CodeDialog::showChoice()
{
    const Choice& choice = m_contents.choices[chosen()];
    m_preview->setPlainText(choice.code);
    showProblem(m_problem, choice.problem);
    m_copy->setText(tr("&Copy"));
    m_copy->setEnabled(choice.problem.isEmpty());
    m_save->setEnabled(choice.problem.isEmpty());
}

} // namespace gridtune::ui

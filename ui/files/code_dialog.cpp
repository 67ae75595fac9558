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

CodeDialog::CodeDialog(const QString& title, QWidget* parent)
    : QDialog(parent),
      m_head(new QVBoxLayout),
      m_foot(new QVBoxLayout),
      m_languages(new QComboBox(this)),
      m_preview(listingView()),
      m_copy(new QPushButton(tr("&Copy"))),
      m_save(new QPushButton(tr("&Save...")))
{
    setWindowTitle(title);
    m_languages->setAccessibleName(tr("Language"));
    m_preview->setAccessibleName(tr("Preview"));
    m_copy->setObjectName("copy");
    m_save->setObjectName("save");
    setRole(m_save, "primary");

    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(10);
    layout->addLayout(m_head);
    layout->addWidget(m_preview, 1);
    layout->addLayout(m_foot);
    layout->addWidget(buttons);
    m_save->setDefault(true);
    const QFontMetrics code = m_preview->fontMetrics();
    resize(QSize(code.horizontalAdvance(QString(120, u'0')), code.lineSpacing() * 36)
               .boundedTo(screen()->availableSize() * 0.9));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_preview->toPlainText());
        m_copy->setText(tr("&Copied"));
        emit copied();
    });
}

QLayout* CodeDialog::languageRow(const QString& remark)
{
    auto* row = new QHBoxLayout;
    row->addWidget(quietLabel(m_languages->accessibleName()));
    row->addWidget(m_languages);
    row->addStretch();
    row->addWidget(quietLabel(remark));
    return row;
}

void CodeDialog::rememberLanguage(const QString& setting, const QString& usual)
{
    m_languages->setCurrentIndex(std::max(0, m_languages->findData(QSettings().value(setting, usual))));
    connect(m_languages, &QComboBox::currentIndexChanged, this,
            [this, setting] { QSettings().setValue(setting, m_languages->currentData()); });
}

void CodeDialog::showCode(const QString& code)
{
    // Setting it again would lose the user's place in it.
    if (code == m_preview->toPlainText())
        return;
    m_preview->setPlainText(code);
    m_copy->setText(tr("&Copy"));
}

} // namespace gridtune::ui

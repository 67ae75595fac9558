#include "ui/shell/export_dialog.hpp"

#include "core/tuning/wording.hpp"
#include "ui/document/document.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

namespace gridtune::ui {

ExportDialog::ExportDialog(SceneSnapshot scene, QWidget* parent)
    : QDialog(parent),
      m_scene(std::move(scene)),
      m_formats(new QComboBox),
      m_preview(new QPlainTextEdit),
      m_problem(problemLabel()),
      m_copy(new QPushButton(tr("&Copy"))),
      m_save(new QPushButton(tr("&Save...")))
{
    setWindowTitle(tr("Export Config"));
    m_formats->setAccessibleName(tr("Format"));
    for (const ExportFormat& format : exportFormats())
        m_formats->addItem(toText(format.title), toText(format.name));
    m_formats->setCurrentIndex(std::max(0, m_formats->findData(QSettings().value("exportFormat"))));
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setReadOnly(true);
    m_preview->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_preview->setTabChangesFocus(true);
    m_preview->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_preview->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_preview->setTabStopDistance(m_preview->fontMetrics().horizontalAdvance(QStringLiteral("    ")));
    m_copy->setObjectName("copy");
    m_save->setObjectName("save");
    setRole(m_save, "primary");

    auto* top = new QHBoxLayout;
    top->addWidget(quietLabel(tr("Format")));
    top->addWidget(m_formats);
    top->addStretch();
    top->addWidget(quietLabel(
        tr("For %1: %2").arg(toText(m_scene->grid.target), toText(settingText(settingOf(m_scene->grid))))));
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(10);
    layout->addLayout(top);
    layout->addWidget(m_problem);
    layout->addWidget(m_preview);
    layout->addWidget(buttons);
    m_save->setDefault(true);
    const QFontMetrics code = m_preview->fontMetrics();
    resize(QSize(code.horizontalAdvance(QChar(u'0')) * 104, code.lineSpacing() * 38)
               .boundedTo(screen()->availableSize() * 0.9));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_formats, &QComboBox::currentIndexChanged, this, [this] {
        QSettings().setValue("exportFormat", m_formats->currentData());
        showPreview();
    });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_preview->toPlainText());
        m_copy->setText(tr("&Copied"));
    });
    showPreview();
}

const ExportFormat& ExportDialog::format() const
{
    return exportFormats()[m_formats->currentIndex()];
}

void ExportDialog::showPreview()
{
    const auto text = exportConfig(*m_scene, format());
    m_preview->setPlainText(toText(text.value_or("")));
    showProblem(m_problem,
                text ? QString() : tr("This cannot be exported: %1.").arg(messageOf(text.error())));
    m_copy->setText(tr("&Copy"));
    m_copy->setEnabled(text.has_value());
    m_save->setEnabled(text.has_value());
}

} // namespace gridtune::ui

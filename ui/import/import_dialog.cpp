#include "ui/import/import_dialog.hpp"

#include "core/base/number_checks.hpp"
#include "core/formats/text/field.hpp"
#include "ui/import/column_table.hpp"
#include "ui/import/recording_picture.hpp"
#include "ui/theme/widgets.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace gridtune::ui {
namespace {

/// For a box whose first item leaves the choice to the file, and whose others are in the enum's order.
template <class Enum>
int indexOfChoice(std::optional<Enum> choice)
{
    return choice ? static_cast<int>(*choice) + 1 : 0;
}

template <class Enum>
std::optional<Enum> choiceIn(const QComboBox& box)
{
    return box.currentIndex() == 0 ? std::nullopt : std::optional(static_cast<Enum>(box.currentIndex() - 1));
}

} // namespace

ImportDialog::ImportDialog(ImportSession& session, const QString& name, QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_lead(noteLabel()),
      m_radius(new QLineEdit),
      m_origin(new QComboBox),
      m_plane(new QComboBox),
      m_angles(new QComboBox),
      m_decimal(new QComboBox),
      m_encoding(new QComboBox),
      m_is3d(new QCheckBox(tr("Read &z, and make the scene 3D"))),
      m_problem(problemLabel()),
      m_notes(noteLabel()),
      m_skip(new QCheckBox),
      m_badRows(new QPlainTextEdit),
      m_picture(new RecordingPicture),
      m_status(quietLabel()),
      m_import(new QPushButton(tr("&Import")))
{
    setWindowTitle(tr("Import %1").arg(QString(name).replace("[*]", "[*][*]")));
    m_status->setObjectName("status");
    m_import->setObjectName("import");
    setRole(m_import, "primary");
    auto* buttons = new QDialogButtonBox;
    // Enter imports, wherever the focus has gone.
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
    buttons->addButton(m_import, QDialogButtonBox::AcceptRole);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->setHorizontalSpacing(18);
    layout->setVerticalSpacing(10);
    layout->addWidget(m_lead, 0, 0, 1, 2);
    layout->addWidget(new ColumnTable(session), 1, 0, 1, 2);
    layout->addLayout(makeOptions(), 2, 0, 1, 2);
    layout->addLayout(makeFindings(), 3, 0);
    layout->addWidget(m_picture, 3, 1);
    layout->addWidget(m_status, 4, 0);
    layout->addWidget(buttons, 4, 1);
    layout->setRowStretch(3, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    m_import->setDefault(true);
    resize(QSize(fontMetrics().horizontalAdvance(QChar(u'0')) * 126, fontMetrics().height() * 44)
               .boundedTo(screen()->availableSize() * 0.92));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&session, &ImportSession::choicesChanged, this, &ImportDialog::showChoices);
    connect(&session, &ImportSession::read, this, &ImportDialog::showReading);
    showReading();
    m_radius->setFocus();
}

QLayout* ImportDialog::makeOptions()
{
    const ImportOptions& options = m_session.options();
    m_radius->setText(options.radius ? toText(numberText(*options.radius)) : QString());
    m_radius->setToolTip(tr("For the rows that give no size, in the units of x and y"));
    // In the order of Anchor.
    m_origin->addItems({tr("The centre"), tr("The minimum corner")});
    m_origin->setCurrentIndex(static_cast<int>(options.origin.value_or(Anchor::Center)));
    m_decimal->addItems({tr("As the numbers show"), tr("Point, as in 1,234.5"), tr("Comma, as in 1.234,5")});
    m_decimal->setCurrentIndex(indexOfChoice(options.decimal));
    m_plane->addItems({tr("As the rows show"), tr("x and y"), tr("x and z, for a game with y up")});
    m_angles->addItems({tr("As the file shows"), tr("Degrees"), tr("Radians")});
    m_angles->setCurrentIndex(indexOfChoice(options.angles));
    listEncodings();
    m_is3d->setObjectName("is3d");

    constexpr int fieldsInRow = 3;
    auto* form = new QGridLayout;
    form->setVerticalSpacing(6);
    form->setHorizontalSpacing(10);
    const std::vector<std::pair<QString, QWidget*>> fields{
        {tr("Radius"), m_radius},     {tr("Origin"), m_origin},        {tr("Angles"), m_angles},
        {tr("Encoding"), m_encoding}, {tr("Decimal mark"), m_decimal}, {tr("Plane"), m_plane}};
    for (int place = 0; const auto& [label, field] : fields) {
        const int column = 2 * (place % fieldsInRow);
        field->setAccessibleName(label);
        form->addWidget(quietLabel(label), place / fieldsInRow, column, Qt::AlignRight);
        form->addWidget(field, place++ / fieldsInRow, column + 1);
        form->setColumnStretch(column + 1, 1);
    }
    form->addWidget(m_is3d, 2, 2 * fieldsInRow - 1);

    connect(m_radius, &QLineEdit::textEdited, this, &ImportDialog::takeOptions);
    for (const QComboBox* box : {m_origin, m_angles, m_decimal, m_encoding, m_plane})
        connect(box, &QComboBox::activated, this, &ImportDialog::takeOptions);
    connect(m_is3d, &QCheckBox::clicked, this, &ImportDialog::takeOptions);
    return form;
}

void ImportDialog::listEncodings()
{
    m_encoding->addItem(tr("Unicode"), QString());
    for (const auto& [script, name] : {std::pair(tr("Western European"), "windows-1252"),
                                       {tr("Central European"), "windows-1250"},
                                       {tr("Cyrillic"), "windows-1251"},
                                       {tr("Greek"), "windows-1253"},
                                       {tr("Turkish"), "windows-1254"},
                                       {tr("Hebrew"), "windows-1255"},
                                       {tr("Arabic"), "windows-1256"},
                                       {tr("Baltic"), "windows-1257"},
                                       {tr("Vietnamese"), "windows-1258"},
                                       {tr("Thai"), "windows-874"},
                                       {tr("Simplified Chinese"), "GBK"},
                                       {tr("Traditional Chinese"), "Big5"},
                                       {tr("Japanese"), "Shift_JIS"},
                                       {tr("Korean"), "windows-949"}}) {
        if (checkEncoding(name))
            m_encoding->addItem(tr("%1 (%2)").arg(script, name), name);
    }
    const QString current = toText(m_session.options().encoding);
    if (m_encoding->findData(current) < 0)
        m_encoding->addItem(current, current);
    m_encoding->setCurrentIndex(m_encoding->findData(current));
    m_encoding->setMaxVisibleItems(m_encoding->count());
    m_encoding->setToolTip(tr("Choose another if names in the first rows look garbled"));
    m_encoding->setEnabled(!m_session.link().rows);
}

QLayout* ImportDialog::makeFindings()
{
    m_notes->setObjectName("notes");
    m_skip->setObjectName("skip");
    m_skip->setChecked(m_session.options().skipBadRows);
    connect(m_skip, &QCheckBox::clicked, this, &ImportDialog::takeOptions);
    m_badRows->setAccessibleName(tr("Bad rows"));
    m_badRows->setReadOnly(true);
    m_badRows->setTabChangesFocus(true);
    m_badRows->setMinimumHeight(2 * fontMetrics().height());

    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    for (QLabel* label : {m_problem, m_notes}) {
        // A long word from the file must not widen the dialog.
        label->setMinimumWidth(1);
        column->addWidget(label);
    }
    column->addWidget(m_badRows, 1);
    column->addWidget(m_skip);
    column->addStretch();
    return column;
}

void ImportDialog::takeOptions()
{
    ImportOptions options = m_session.options();
    const std::string text = m_radius->text().trimmed().toStdString();
    const auto radius = parseNumber(text);
    const auto checked = text.empty() ? Result<>() : radius.and_then(checkExtent);
    m_radiusProblem = checked ? QString() : tr("Radius: %1.").arg(toText(checked.error().cause));
    if (checked)
        options.radius = text.empty() ? std::nullopt : std::optional(*radius);
    options.origin = m_origin->currentIndex() == 0 ? std::nullopt : std::optional(Anchor::Corner);
    options.decimal = choiceIn<DecimalMark>(*m_decimal);
    options.encoding = m_encoding->currentData().toString().toStdString();
    options.plane = choiceIn<Plane>(*m_plane);
    options.angles = choiceIn<AngleUnit>(*m_angles);
    options.is3d = m_is3d->isChecked();
    options.skipBadRows = m_skip->isChecked();
    m_session.setOptions(std::move(options));
}

void ImportDialog::showChoices()
{
    m_acceptsWhenRead = false;
    m_lead->setText(m_session.isGuess()
                        ? tr("The file does not name every column, so some of these roles are guesses. "
                             "Check them against the picture.")
                        : tr("Say what each column holds. Only x and y are needed."));
    const bool hasCorners = m_session.hasRole(ColumnRole::XMin);
    const bool hasSizes =
        hasCorners || m_session.hasRole(ColumnRole::Radius) || m_session.hasRole(ColumnRole::Width);
    m_radius->setPlaceholderText(hasSizes ? tr("as the rows say") : tr("none, so points"));
    m_radius->setEnabled(!hasCorners);
    m_origin->setEnabled(!hasCorners && !m_session.hasRole(ColumnRole::Left));
    m_angles->setEnabled(m_session.hasRole(ColumnRole::Angle) && m_session.reads(ColumnRole::Angle));
    m_plane->setEnabled(m_session.hasZ() && !m_session.options().is3d);
    m_plane->setCurrentIndex(indexOfChoice(m_session.options().plane));
    m_is3d->setEnabled(m_session.canChangeDimension());
    m_is3d->setChecked(m_session.options().is3d);
    m_status->setText(m_session.isReading() ? tr("Reading...") : QString());
    m_import->setEnabled(m_radiusProblem.isEmpty() && (m_session.isReading() || m_session.canImport()));
    const std::optional<Error>& problem = m_session.problem();
    showProblem(m_problem, problem && m_radiusProblem.isEmpty() ? sentenceOf(*problem) : m_radiusProblem);
}

void ImportDialog::showReading()
{
    const bool accepts = m_acceptsWhenRead;
    const ImportReport& report = m_session.report();
    QStringList notes;
    for (const Error& note : m_session.problem() ? std::vector<Error>() : report.notesAndRemarks())
        notes.append(sentenceOf(note));
    showProblem(m_notes, notes.join('\n'));

    QStringList rows;
    std::ranges::transform(report.badRows, std::back_inserter(rows), sentenceOf);
    if (report.badRowCount > report.badRows.size())
        rows.append(tr("And %1 more.").arg(countText(report.badRowCount - report.badRows.size())));
    m_badRows->setPlainText(rows.join('\n'));
    m_badRows->setVisible(!rows.isEmpty());
    m_skip->setVisible(!rows.isEmpty() && !m_session.problem());
    m_skip->setText(
        report.badRowCount == 1
            ? tr("&Skip this bad row, and import the rest")
            : tr("&Skip these %1 bad rows, and import the rest").arg(countText(report.badRowCount)));
    m_picture->play(m_session.link());
    showChoices();
    if (accepts)
        accept();
}

void ImportDialog::accept()
{
    m_acceptsWhenRead = m_session.isReading();
    if (m_session.canImport() && m_radiusProblem.isEmpty())
        QDialog::accept();
}

} // namespace gridtune::ui

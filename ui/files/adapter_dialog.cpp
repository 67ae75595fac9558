#include "ui/files/adapter_dialog.hpp"

#include "ui/document/document.hpp"
#include "ui/files/dialogs.hpp"
#include "ui/theme/widgets.hpp"

#include <QComboBox>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace gridtune::ui {
namespace {

/// As people type or paste one: with spaces or quotes around it, from the home folder, or as a URL.
QString typedPath(const QLineEdit& field)
{
    QString text = field.text().trimmed();
    if (text.size() > 1 && text.front() == text.back() && (text.front() == u'"' || text.front() == u'\''))
        text = text.mid(1).chopped(1);
    if (text.startsWith("file://"))
        return QUrl(text).toLocalFile();
    return text == "~" || text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text;
}

/// The nearest folder at or above `start` that has the package in its node_modules. Empty if none has.
QString projectWith(const BuiltInAdapter& library, const QString& start)
{
    QDir folder(start);
    while (!folder.exists("node_modules/" + toText(library.package))) {
        if (folder.isRoot() || !folder.cdUp())
            return {};
    }
    return folder.absolutePath();
}

QString runtimeKeyOf(std::string_view language)
{
    return "runtime/" + toText(language);
}

QString adapterFilter()
{
    QStringList patterns;
    for (const Language& language : languages())
        patterns.append('*' + toText(language.extension));
    return AdapterDialog::tr("Adapters (%1);;All files (*)").arg(patterns.join(' '));
}

} // namespace

std::filesystem::path rememberedRuntime(std::string_view language)
{
    return toPath(QSettings().value(runtimeKeyOf(language)).toString());
}

AdapterDialog::AdapterDialog(const Scene& scene, const std::optional<AdapterSource>& last,
                             const QString& folder, QWidget* parent)
    : QDialog(parent),
      m_isSceneEmpty(scene.isEmpty()),
      m_folder(scene.recording ? QFileInfo(scene.recordingPath()).absolutePath() : folder),
      m_form(new QGridLayout),
      m_code(new QComboBox),
      m_adapter(new QLineEdit),
      m_project(new QLineEdit),
      m_runtime(new QLineEdit),
      m_open(linkButton(tr("Open the adapter"))),
      m_status(noteLabel()),
      m_run(new QPushButton(tr("&Run")))
{
    setWindowTitle(tr("Time My Code"));
    m_status->setObjectName("status");
    m_status->setAlignment(Qt::AlignTop);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    keepLinesFor(m_status, 2);
    m_run->setObjectName("run");
    setRole(m_run, "primary");
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    buttons->addButton(m_run, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(12);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(
        noteLabel(tr("gridtune replays this scene through your code, times each setting, and finds "
                     "the collisions that it misses. The code runs on this computer, with your rights.")));
    layout->addLayout(m_form);
    fillForm();
    layout->addWidget(m_status, 1);
    layout->addWidget(buttons);
    m_run->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_code, &QComboBox::currentIndexChanged, this, &AdapterDialog::followLibrary);
    for (const QLineEdit* field : {m_adapter, m_project, m_runtime})
        connect(field, &QLineEdit::textChanged, this, &AdapterDialog::refresh);

    const BuiltInAdapter* known = findBuiltInAdapter(last ? last->name : scene.grid.target);
    m_code->setCurrentIndex(known ? m_code->findText(toText(known->name)) : 0);
    if (last && !known)
        m_adapter->setText(toText(last->name));
    if (last && pathText(last->project) != projectPath())
        m_project->setText(pathText(last->project));
    refresh();
    (known ? m_project : m_adapter)->setFocus();
}

void AdapterDialog::fillForm()
{
    m_code->setAccessibleName(tr("Code"));
    m_code->addItem(tr("My own, through an adapter"));
    for (const BuiltInAdapter& library : builtInAdapters())
        m_code->addItem(toText(library.name));
    keepRoomFor(m_code, QString(62, u'0'));
    m_form->setSpacing(8);
    addRow(tr("Code"), m_code);
    m_ownRows.append(addPathRow(m_adapter, tr("Adapter"), [this] {
        return QFileDialog::getOpenFileName(this, tr("Choose an Adapter"), m_folder, adapterFilter());
    }));
    m_ownRows.append(addRow({}, starterRow()));
    addPathRow(m_project, tr("Project folder"), [this] {
        return QFileDialog::getExistingDirectory(this, tr("Choose the Project Folder"),
                                                 projectPath().isEmpty() ? m_folder : projectPath());
    });
    addPathRow(m_runtime, tr("Runtime"),
               [this] { return QFileDialog::getOpenFileName(this, tr("Choose the Runtime")); });
}

QList<QWidget*> AdapterDialog::addRow(const QString& name, QWidget* field)
{
    const int row = m_form->rowCount();
    QLabel* label = quietLabel(name);
    m_form->addWidget(label, row, 0);
    m_form->addWidget(field, row, 1);
    return {label, field};
}

QList<QWidget*> AdapterDialog::addPathRow(QLineEdit* field, const QString& name,
                                          const std::function<QString()>& browse)
{
    field->setAccessibleName(name);
    auto* button = new QPushButton(tr("Browse..."));
    button->setAccessibleName(tr("Browse: %1").arg(name));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [field, browse] {
        if (const QString path = browse(); !path.isEmpty())
            field->setText(QDir::toNativeSeparators(path));
    });
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(field, 1);
    layout->addWidget(button);
    return addRow(name, row);
}

QWidget* AdapterDialog::starterRow()
{
    QPushButton* write = linkButton(tr("Write a starting adapter"));
    write->setObjectName("writeStarter");
    write->setToolTip(tr("A working adapter around a small quadtree, which you then replace with your own"));
    write->setMenu(new QMenu(write));
    for (const Language& language : languages())
        write->menu()->addAction(tr("%1...").arg(toText(language.title)), this,
                                 [this, &language] { writeStarter(language); });
    m_open->setObjectName("openAdapter");
    m_open->setToolTip(tr("In the program that your desktop has for such files"));
    connect(m_open, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(toText(source().name))); });
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 4);
    layout->setSpacing(20);
    for (QPushButton* link : {write, m_open}) {
        link->setAutoDefault(false);
        layout->addWidget(link);
    }
    layout->addStretch();
    return row;
}

void AdapterDialog::writeStarter(const Language& language)
{
    const QString extension = toText(language.extension);
    const QString path = Dialogs(this).write(
        {tr("Write a Starting Adapter"), QDir(m_folder).filePath("gridtune_adapter" + extension),
         tr("%1 (*%2)").arg(toText(language.title), extension), tr("The adapter was not written.")},
        adapterFile("example" + std::string(language.extension)));
    if (!path.isEmpty())
        m_adapter->setText(QDir::toNativeSeparators(path));
}

const BuiltInAdapter* AdapterDialog::library() const
{
    return m_code->currentIndex() > 0 ? &builtInAdapters()[m_code->currentIndex() - 1] : nullptr;
}

void AdapterDialog::followLibrary()
{
    for (QWidget* row : m_ownRows)
        row->setVisible(library() == nullptr);
    const QString found = library() ? projectWith(*library(), m_folder) : QString();
    if (!library() || !found.isEmpty())
        m_project->setText(QDir::toNativeSeparators(found));
    refresh();
}

/// Empty while it is unknown.
QString AdapterDialog::projectPath() const
{
    if (const QString typed = typedPath(*m_project); !typed.isEmpty())
        return QDir::cleanPath(QDir(m_folder).absoluteFilePath(typed));
    return library() || typedPath(*m_adapter).isEmpty()
               ? QString()
               : QFileInfo(QDir(m_folder), typedPath(*m_adapter)).absolutePath();
}

AdapterSource AdapterDialog::source() const
{
    const QString file = QDir::cleanPath(QDir(m_folder).absoluteFilePath(typedPath(*m_adapter)));
    return {library() ? std::string(library()->name) : toPath(file).string(), toPath(projectPath()),
            toPath(typedPath(*m_runtime))};
}

void AdapterDialog::followLanguage()
{
    const Language* language = languageOf(source().name).value_or(nullptr);
    // A name that is half typed has no language, and must not wipe the user's choice.
    if (language && std::exchange(m_language, language) != language)
        m_runtime->setText(pathText(rememberedRuntime(language->name)));
    m_runtime->parentWidget()->setEnabled(language != nullptr);
    const Result<std::filesystem::path> usual = language ? findRuntime(*language) : fail("");
    m_runtime->setPlaceholderText(usual ? pathText(*usual) : QString());
}

Result<> AdapterDialog::check() const
{
    const AdapterSource chosen = source();
    const auto refuse = [](const QString& cause) { return fail(cause.toStdString()); };
    if (const auto runtime = languageOf(chosen.name).and_then([&](const Language* language) {
            return findRuntime(*language, chosen.runtime);
        });
        !runtime)
        return fail(runtime.error());
    if (!library() && !QFileInfo(toText(chosen.name)).isFile())
        return refuse(tr("there is no file %1").arg(toText(chosen.name)));
    if (!QFileInfo(projectPath()).isDir())
        return refuse(tr("there is no folder %1").arg(projectPath()));
    if (library() && projectWith(*library(), projectPath()).isEmpty())
        return refuse(
            tr("that folder's node_modules has no %1. Run npm install there, or choose another folder")
                .arg(toText(library()->package)));
    if (m_isSceneEmpty)
        return refuse(tr("the scene is empty. Paint some objects first, or open a recording of your game"));
    return {};
}

void AdapterDialog::refresh()
{
    followLanguage();
    m_project->setPlaceholderText(library() ? QString() : tr("The adapter's folder"));
    m_open->setVisible(languageOf(source().name) && !library() && QFileInfo(toText(source().name)).isFile());
    const bool isBlank = typedPath(library() ? *m_project : *m_adapter).isEmpty();
    const Result<> ready = check();
    m_run->setEnabled(!isBlank && ready);
    setRole(m_status, isBlank || ready ? "quiet" : "problem");
    if (isBlank && library())
        m_status->setText(tr("Choose the folder of your game, which has %1 in its node_modules.")
                              .arg(toText(library()->package)));
    else if (isBlank)
        m_status->setText(
            tr("An adapter is a short file that hands the scene's objects and queries to your structure."));
    else if (!ready)
        m_status->setText(sentenceOf(ready.error()));
    else
        m_status->setText(tr("Ready to run %1 with %2.")
                              .arg(toText(m_language->title),
                                   pathText(findRuntime(*m_language, source().runtime).value_or(""))));
}

void AdapterDialog::accept()
{
    // A file may have gone since the last key.
    refresh();
    if (!m_run->isEnabled())
        return;
    QSettings().setValue(runtimeKeyOf(m_language->name), typedPath(*m_runtime));
    QDialog::accept();
}

} // namespace gridtune::ui

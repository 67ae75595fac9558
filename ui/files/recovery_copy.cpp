#include "ui/files/recovery_copy.hpp"

#include "core/formats/output_file.hpp"
#include "core/formats/scene_writer.hpp"
#include "ui/files/dialogs.hpp"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace gridtune::ui {
namespace {

constexpr QStringView noteFormat = u"gridtune-recovery";
constexpr int noteVersion = 1;

QString notePath(const QString& folder)
{
    return folder + "/origin.json";
}

std::string noteText(const DocumentFile& file)
{
    const QJsonObject note{{"format", noteFormat.toString()},
                           {"version", noteVersion},
                           {"name", file.name},
                           {"save_path", file.savePath},
                           {"source", pathText(file.source.path)},
                           {"source_revision", QString::fromStdString(file.source.revision)}};
    return QJsonDocument(note).toJson().toStdString();
}

/// Without a note that can be trusted, the scene is still worth having, but belongs to no file.
DocumentFile readNote(const QString& folder)
{
    QFile file(notePath(folder));
    const QJsonDocument note = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "");
    DocumentFile origin{
        note["name"].toString(),
        note["save_path"].toString(),
        {toPath(note["source"].toString()), note["source_revision"].toString().toStdString()}};
    const bool isWhole = !origin.name.isEmpty() &&
                         (origin.savePath.isEmpty() || toPath(origin.savePath) == origin.source.path);
    if (isWhole && note["format"].toString() == noteFormat && note["version"] == noteVersion)
        return origin;
    return {QCoreApplication::translate("RecoveryCopy", "Recovered scene")};
}

} // namespace

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/gridtune/recovery";
}

RecoveryCopy::RecoveryCopy(DocumentFile file)
    : RecoveryCopy(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces),
                   std::move(file))
{
}

RecoveryCopy::RecoveryCopy(const QString& folder, DocumentFile file)
    : m_folder(folder), m_file(std::move(file)), m_lock(folder + ".lock")
{
    // A lock is stale once its process has gone, and never by its age.
    m_lock.setStaleLockTime(0);
}

RecoveryCopy::~RecoveryCopy()
{
    if (m_isDiscarded)
        QDir(m_folder).removeRecursively();
}

std::vector<std::shared_ptr<RecoveryCopy>> RecoveryCopy::abandoned()
{
    std::vector<std::shared_ptr<RecoveryCopy>> copies;
    for (const QFileInfo& folder :
         QDir(recoveryFolder())
             .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Time)) {
        // Anything else here was put there by the user.
        if (QUuid(folder.fileName()).isNull())
            continue;
        std::shared_ptr<RecoveryCopy> copy(new RecoveryCopy(folder.filePath(), readNote(folder.filePath())));
        if (!copy->m_lock.tryLock(0))
            continue;
        if (QFileInfo::exists(copy->scenePath()))
            copies.push_back(std::move(copy));
        else
            copy->discard();
    }
    return copies;
}

Result<> RecoveryCopy::write(const SceneSnapshot& scene)
{
    if (m_isDiscarded || m_written.lock() == scene)
        return {};
    if (auto checked = checkSceneTexts(*scene); !checked)
        return checked;
    QDir().mkpath(QFileInfo(m_folder).path());
    if (!m_lock.isLocked() && !m_lock.tryLock(0))
        return fail(Error{"cannot be written"}.inFile(toPath(QFileInfo(m_folder).path()).string()));
    QDir().mkdir(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    // With no folder to be relative to, a linked recording keeps its whole path.
    return writeText(toPath(notePath(m_folder)), noteText(m_file))
        .and_then([&] { return writeText(toPath(scenePath()), sceneText(*scene)); })
        .map([&] { m_written = scene; });
}

} // namespace gridtune::ui

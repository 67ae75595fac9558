#include "ui/files/recent_files.hpp"

#include <QDir>
#include <QSettings>

namespace gridtune::ui {
namespace {

QVariant stored(const RecentFile& file)
{
    QVariantMap map{{"path", file.path},
                    {"modified", file.modified},
                    {"columns", QString::fromStdString(file.import.columns)},
                    {"corner", file.import.origin == Anchor::Corner},
                    {"skipBadRows", file.import.skipBadRows},
                    {"3d", file.import.is3d},
                    {"encoding", QString::fromStdString(file.import.encoding)}};
    if (file.import.plane)
        map["xz"] = file.import.plane == Plane::Xz;
    if (file.import.angles)
        map["radians"] = file.import.angles == AngleUnit::Radians;
    if (file.import.radius)
        map["radius"] = *file.import.radius;
    if (file.import.decimal)
        map["decimalComma"] = file.import.decimal == DecimalMark::Comma;
    QStringList solidLayers;
    for (const std::string& name : file.solidLayers)
        solidLayers.append(QString::fromStdString(name));
    map["solid"] = solidLayers;
    return map;
}

RecentFile restored(const QVariantMap& map)
{
    RecentFile file{map["path"].toString(),
                    {.columns = map["columns"].toString().toStdString(),
                     .skipBadRows = map["skipBadRows"].toBool(),
                     .is3d = map["3d"].toBool(),
                     .encoding = map["encoding"].toString().toStdString()}};
    if (map.contains("xz"))
        file.import.plane = map["xz"].toBool() ? Plane::Xz : Plane::Xy;
    if (map.contains("radians"))
        file.import.angles = map["radians"].toBool() ? AngleUnit::Radians : AngleUnit::Degrees;
    file.modified = map["modified"].toDateTime();
    if (map.contains("radius"))
        file.import.radius = map["radius"].toDouble();
    if (map["corner"].toBool())
        file.import.origin = Anchor::Corner;
    if (map.contains("decimalComma"))
        file.import.decimal = map["decimalComma"].toBool() ? DecimalMark::Comma : DecimalMark::Point;
    for (const QString& name : map["solid"].toStringList())
        file.solidLayers.push_back(name.toStdString());
    return file;
}

} // namespace

bool RecentFile::hasChanged() const
{
    return QFileInfo(path).lastModified() != modified;
}

std::vector<RecentFile> recentFiles()
{
    std::vector<RecentFile> files;
    for (const QVariant& entry : QSettings().value("recentFiles").toList())
        files.push_back(restored(entry.toMap()));
    return files;
}

void rememberFile(RecentFile file)
{
    constexpr int mostFiles = 8;
    file.path = QFileInfo(file.path).absoluteFilePath();
    file.modified = QFileInfo(file.path).lastModified();
    QVariantList entries{stored(file)};
    for (const RecentFile& older : recentFiles()) {
        if (older.path != file.path && entries.size() < mostFiles)
            entries.append(stored(older));
    }
    QSettings().setValue("recentFiles", entries);
}

QString recentFolder()
{
    const std::vector<RecentFile> files = recentFiles();
    return files.empty() ? QDir::currentPath() : QFileInfo(files.front().path).absolutePath();
}

} // namespace gridtune::ui

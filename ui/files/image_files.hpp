#pragma once

#include "ui/canvas/image_file.hpp"
#include "ui/files/dialogs.hpp"
#include "ui/files/document_file.hpp"
#include "ui/teaching/compare_view.hpp"

#include <QPointer>

namespace gridtune::ui {

/// The actions that export the canvas and the heat map, for slides.
class ImageFiles : public QObject {
    Q_OBJECT

public:
    ImageFiles(const Workspace& workspace, const CompareView& canvases, std::function<DocumentFile()> file,
               QWidget* window);

    QList<QAction*> actions() const { return {m_image, m_heatMap}; }

    void exportVolumes(const std::vector<Pane>& panes);

signals:
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    /// Gives the bytes for a file of that name. It runs in the background.
    using Encoder = std::function<Result<std::string>(const std::filesystem::path&)>;

    void exportImage();
    void exportHeatMap();
    void write(const Dialogs::Saving& saving, const Encoder& encode);
    void reportFailure(const Error& error);

    const Workspace& m_workspace;
    const CompareView& m_canvases;
    std::function<DocumentFile()> m_file;
    Dialogs m_dialogs;
    QAction* m_image;
    QAction* m_heatMap;
    QPointer<QProgressDialog> m_progress; ///< Of the newest export.
    Job m_job{[this](const Error& error) { reportFailure(error); }};
};

} // namespace gridtune::ui

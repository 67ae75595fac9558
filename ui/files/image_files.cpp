#include "ui/files/image_files.hpp"

#include "core/formats/output_file.hpp"
#include "ui/panels/tune/heat_map_file.hpp"
#include "ui/theme/widgets.hpp"

#include <QProgressDialog>

namespace gridtune::ui {

ImageFiles::ImageFiles(const Workspace& workspace, const CompareView& canvases,
                       std::function<DocumentFile()> file, QWidget* window)
    : QObject(window),
      m_workspace(workspace),
      m_canvases(canvases),
      m_file(std::move(file)),
      m_dialogs(window),
      m_image(new QAction(tr("Export Image..."), this)),
      m_heatMap(new QAction(tr("Export &Heat Map..."), this))
{
    m_image->setShortcut(Qt::CTRL | Qt::Key_P);
    m_heatMap->setEnabled(false);
    connect(m_image, &QAction::triggered, this, &ImageFiles::exportImage);
    connect(m_heatMap, &QAction::triggered, this, &ImageFiles::exportHeatMap);
    workspace.watchTuning(
        this, [this] { m_heatMap->setEnabled(m_workspace.activeTuner().state() == Tuner::State::Done); });
}

void ImageFiles::exportImage()
{
    // Twice as fine as the screen, to stay sharp when it fills a slide.
    const double scale = 2 * m_canvases.magnification();
    // The frame that was shown when the user asked, though playback goes on behind the dialog.
    write({tr("Export Image"), m_file().suggestion("png"), tr("PNG images (*.png);;SVG drawings (*.svg)"),
           tr("The image was not exported.")},
          [stills = m_canvases.stills(), scale](const std::filesystem::path& path) {
              return imageFormatOf(path).and_then([&](ImageFormat format) {
                  return encodeStills(stills, format, format == ImageFormat::Png ? scale : scale / 2);
              });
          });
}

void ImageFiles::exportVolumes(const std::vector<Pane>& panes)
{
    write({tr("Export Volumes"), m_file().suggestion("volumes.png"),
           tr("PNG images (*.png);;SVG drawings (*.svg)"), tr("The image was not exported.")},
          [panes](const std::filesystem::path& path) {
              return imageFormatOf(path).and_then([&](ImageFormat format) {
                  return encodeImage(panes, format, format == ImageFormat::Png ? 2 : 1);
              });
          });
}

void ImageFiles::exportHeatMap()
{
    write({tr("Export Heat Map"), m_file().suggestion("heat.png"),
           tr("PNG images (*.png);;SVG drawings (*.svg);;CSV tables (*.csv)"),
           tr("The heat map was not exported.")},
          [tuning = *m_workspace.activeTuner().tuning(), &colors = currentColors()](
              const std::filesystem::path& path) { return encodeHeatMap(tuning, path, colors); });
}

void ImageFiles::write(const Dialogs::Saving& saving, const Encoder& encode)
{
    const QString path = m_dialogs.fileToWrite(saving.title, saving.suggestion, saving.filter);
    if (path.isEmpty())
        return;
    m_progress = m_dialogs.progress(tr("Drawing %1...").arg(QFileInfo(path).fileName()));
    connect(m_progress, &QProgressDialog::canceled, this, [this] { m_job.cancel(); });
    m_job.follow([=, this, progress = m_progress](const Job::Link& link) {
        link.post([=, this, bytes = encode(toPath(path))] {
            delete progress;
            const Result<> written =
                checkNotAnInput(toPath(path), m_workspace.otherScenes.allInputs(toPath(m_file().savePath)))
                    .and_then([&] { return checkNotASceneName(toPath(path)); })
                    .and_then([&] { return bytes; })
                    .and_then([&](const std::string& text) { return writeText(toPath(path), text); });
            if (written)
                emit wrote(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
            else if (m_dialogs.reportFailedWrite(saving.failure, messageOf(written.error())))
                write(saving, encode);
        });
    });
}

void ImageFiles::reportFailure(const Error& error)
{
    delete m_progress;
    m_dialogs.report(tr("The picture was not exported."), sentenceOf(error));
}

} // namespace gridtune::ui

#pragma once

#include "core/tuning/tuned_scenes.hpp"
#include "ui/document/document.hpp"
#include "ui/simulation/job.hpp"

#include <QTimer>

namespace gridtune::ui {

/// The scenes that the document lists for its tuning. They are read in the background, and again whenever one
/// of their files has changed and then stood still for a moment.
class OtherScenes : public QObject {
    Q_OBJECT

public:
    struct Entry {
        std::filesystem::path path;
        /// Nothing while it is being read. A scene that is an error is left out of the tuning.
        std::optional<Result<TunedScene>> outcome{};
        std::vector<FileStamp> stamps{};   ///< Of the files that it was read from.
        std::vector<FileStamp> lastSeen{}; ///< The same, at the last poll.

        bool isReady() const { return outcome && *outcome; }
        bool isMissing() const { return outcome && !stamps.front().exists(); }
    };

    explicit OtherScenes(Document& document);

    /// In the order of the document's list.
    const std::vector<Entry>& entries() const { return m_entries; }
    bool isLoading() const;
    /// `first`, and then those that are ready.
    TunedScenes after(SceneSnapshot first) const;
    /// What no export may replace: the document's file, the others' files, and the recordings of all.
    std::vector<std::filesystem::path> allInputs(const std::filesystem::path& ownFile) const;

    // Each is one undo step.
    /// Paths that are listed already are passed over.
    Result<> add(const std::vector<std::filesystem::path>& paths);
    void remove(const std::filesystem::path& path);

signals:
    void changed();

private:
    void followScene();
    void poll();
    void readNext();
    void take(Entry read);

    Document& m_document;
    std::vector<Entry> m_entries;
    QTimer m_watch;
    Job m_job;
};

} // namespace gridtune::ui

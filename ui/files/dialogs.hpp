#pragma once

#include <QCoreApplication>
#include <QMessageBox>

#include <filesystem>
#include <optional>

class QProgressDialog;

namespace gridtune::ui {

/// The modal dialogs that work with files needs. Messages are plain text.
class Dialogs {
    Q_DECLARE_TR_FUNCTIONS(Dialogs)

public:
    struct Saving {
        QString title;
        QString suggestion;
        QString filter;
        QString failure; ///< The heading of the message, if it goes wrong.
    };

    explicit Dialogs(QWidget* parent) : m_parent(parent) {}

    // Each gives an empty path if the user cancels.
    QString fileToOpen(const QString& folder) const;
    QString recordingToOpen(const QString& title, const QString& folder) const;
    QString mapToAdd(const QString& folder) const;
    QStringList scenesToAdd(const QString& folder) const;
    QString configToLoad(const QString& folder) const;
    QString lessonToOpen(const QString& folder) const;
    /// A name that is typed without an extension gets that of the chosen filter.
    QString fileToWrite(const QString& title, const QString& suggestion, const QString& filter) const;
    /// Asks where and writes, again after each failure for as long as the user wants.
    QString write(const Saving& saving, std::string_view text) const;

    /// It shows once the wait is long enough to notice, and deletes itself if it is cancelled.
    QProgressDialog* progress(const QString& text) const;

    void report(const QString& heading, const QString& detail) const;
    /// Whether the user takes the `remedy`, which is a button beside Cancel.
    bool offer(const QString& heading, const QString& detail, const QString& remedy) const;
    /// The index of the answer, of which Enter gives the first. Nothing for `refusal`, which Esc gives.
    std::optional<qsizetype> choose(const QString& heading, const QString& detail, const QStringList& answers,
                                    const QString& refusal = tr("Cancel")) const;
    /// Whether the user wants to try another place.
    bool reportFailedWrite(const QString& heading, const QString& detail) const
    {
        return offer(heading, detail, tr("Save As..."));
    }
    /// Save, Discard or Cancel.
    QMessageBox::StandardButton askToSave(const QString& question) const;

private:
    QWidget* m_parent;
};

std::filesystem::path toPath(const QString& text);
QString pathText(const std::filesystem::path& path);

} // namespace gridtune::ui

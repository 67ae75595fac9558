#pragma once

#include "ui/files/code_dialog.hpp"
#include "ui/files/export_choices.hpp"
#include "ui/files/export_offer.hpp"
#include "ui/files/exported_file.hpp"
#include "ui/simulation/drop_in_timer.hpp"

class QLabel;
class QProgressBar;
class QTabBar;

namespace gridtune::ui {

/// Offers the drop-ins and the config in each language. Choosing a drop-in times both in that language's
/// runtime, and neither can be taken until that has ended or the user has stopped it.
class ExportDialog : public CodeDialog {
    Q_OBJECT

public:
    /// The user wants the recommended setting in the config.
    enum { Detoured = Accepted + 1 };

    /// The scene must be the timer's subject.
    ExportDialog(ExportOffer offer, DropInTimer& timer, QWidget* parent);

    ExportedFile chosen() const;
    /// The last file that was copied, if any.
    const std::optional<ExportedFile>& lastCopied() const { return m_copied; }
    /// Of the config's setting, once it has been checked. An empty text says that it misses nothing.
    void showMisses(const QString& warning);

    void done(int result) override;

private:
    /// A sentence on the chosen file, and what the user can do about it.
    struct Status {
        QString text;
        const char* role = "quiet";
        QString action{};
        std::function<void()> act{};
    };

    void layOut();
    const ExportFormat& language() const;
    /// Null for the config's row.
    static const TargetKind* targetOf(int row);
    static int rowOf(const TargetKind* target);
    /// The error says why the language has none for this scene.
    Result<DropIn> dropInFor(const TargetKind& target) const;
    /// Null unless it has been timed.
    const TuningOption* timed(const TargetKind& target) const;
    TargetChoice choiceFor(const TargetKind& target) const;

    void followLanguage();
    void followPick();
    /// Null for the config.
    const TargetKind* wanted() const;
    void timeIfNeeded();
    void startTiming();
    void endTiming(const QString& whyUntimed);

    void refresh();
    void showStatus();
    void showFile();
    ExportChoices::Line lineOf(const TargetKind& target) const;
    Status configStatus();
    Status dropInStatus(const TargetKind& target);

    ExportOffer m_offer;
    DropInTimer& m_timer;
    /// By the user, and null for the config. Until then, the faster drop-in is selected.
    std::optional<const TargetKind*> m_picked;
    QString m_whyUntimed; ///< Empty unless this language's timing was stopped, or failed.
    std::optional<QString> m_misses;
    std::optional<ExportedFile> m_copied;
    std::function<void()> m_act;
    ExportChoices* m_choices;
    QLabel* m_status;
    QPushButton* m_action;
    QProgressBar* m_progress;
    QTabBar* m_pages;
    QLabel* m_warning;
};

} // namespace gridtune::ui

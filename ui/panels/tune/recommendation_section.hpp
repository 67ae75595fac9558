#pragma once

#include "ui/panels/tune/tuning_actions.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace gridtune::ui {

class OptionList;
class SceneTable;

/// The options that the tuner recommends, and the buttons that act on them. Picking an option previews it.
class RecommendationSection : public QWidget {
    Q_OBJECT

public:
    RecommendationSection(Workspace& workspace, const TuningActions& actions);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeLinks(QAction* addScenes);
    QWidget* makeCard();
    QHBoxLayout* makeButtons(const TuningActions& actions);
    /// Null for the current setting's row, and while there is no recommendation.
    const TuningOption* selected() const;
    void showButtons();
    void preview();
    void refresh();
    QString source() const;
    QString headline() const;
    void showNotes();

    Workspace& m_workspace;
    QPushButton* m_control;
    QLabel* m_source;
    OptionList* m_options;
    QLabel* m_headline;
    SceneTable* m_scenes;
    QPushButton* m_apply;
    QPushButton* m_export;
    QLabel* m_notes;
};

} // namespace gridtune::ui

#pragma once

#include "ui/simulation/workspace.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gridtune::ui {

class IconLabel;

/// What Boost.Geometry says of the frame shown, and of all frames once asked.
class VerdictCard : public QFrame {
    Q_OBJECT

public:
    explicit VerdictCard(Workspace& workspace);

private:
    enum class Mood { Waiting, Good, Bad };

    void refresh();
    Mood mood() const;
    QString frameText() const;
    static QString foundText(std::uint64_t pairs, std::uint64_t queryHits);
    QString fullText() const;
    void act();

    Workspace& m_workspace;
    IconLabel* m_icon;
    QLabel* m_title;
    QLabel* m_frame;
    QLabel* m_full;
    QPushButton* m_action;
};

} // namespace gridtune::ui

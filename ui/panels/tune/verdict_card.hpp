#pragma once

#include "ui/simulation/workspace.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gridtune::ui {

class IconLabel;
class TunnelRow;

/// What Boost.Geometry says of the frame shown, and of all frames once asked. While the user's code is being
/// timed, it speaks of that code alone. Either way, it has no tick while pairs are known to tunnel.
class VerdictCard : public QFrame {
    Q_OBJECT

public:
    explicit VerdictCard(Workspace& workspace);

private:
    enum class Mood { Waiting, Good, Bad, Tunnelling };

    void refresh();
    void showMood(Mood mood, const QString& title);
    Mood mood() const;
    QString frameText() const;
    static QString foundText(std::uint64_t pairs, std::uint64_t queryHits);
    QString fullText(bool running, const Validation& totals, const std::optional<Error>& problem) const;
    void act();
    void showCode();
    QString codeFrameText() const;
    QString codeFullText() const;
    void actOnCode();
    void goTo(int frame);

    Workspace& m_workspace;
    IconLabel* m_icon;
    QLabel* m_title;
    QLabel* m_frame;
    QLabel* m_full;
    QPushButton* m_action;
    TunnelRow* m_tunnels;
};

} // namespace gridtune::ui

#pragma once

#include "ui/simulation/inquiry.hpp"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QSlider;
class QVBoxLayout;

namespace gridtune::ui {

/// Goes forward and back through a trace, and shows what each step does and its line of pseudocode. Its
/// actions are those two moves.
class Stepper : public QWidget {
    Q_OBJECT

public:
    explicit Stepper(Inquiry& inquiry);

private:
    QAction* addMove(QHBoxLayout& row, const QString& icon, const QString& text, Qt::Key key, int steps);
    void refresh();

    Inquiry& m_inquiry;
    QAction* m_back = nullptr;
    QAction* m_forward = nullptr;
    QSlider* m_slider;
    QLabel* m_place;
    QLabel* m_sentence;
    QVBoxLayout* m_code = nullptr;
    std::vector<QLabel*> m_lines;
};

} // namespace gridtune::ui

#pragma once

#include "ui/simulation/inquiry.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridtune::ui {

class ExplanationView;
class Stepper;
class TreeDiagram;

/// Explains what has been asked about, or steps through it, over a diagram of the tree if there is one. Its
/// actions start a step-through, move in it, and go from query to query.
class ExplainPanel : public QWidget {
    Q_OBJECT

public:
    /// The `caveat` goes above all else.
    ExplainPanel(Inquiry& inquiry, QWidget* caveat);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOperations();
    QWidget* makeQueryRow();
    void showQueryRow();
    void enableOperations();
    void refresh();
    void showWaiting();
    void showNothing();
    void showDiagram();

    Inquiry& m_inquiry;
    QLabel* m_title;
    QPushButton* m_close;
    ExplanationView* m_explanation;
    QLabel* m_problem;
    std::array<QAction*, 3> m_operations{}; ///< In the order of TracedOperation.
    QWidget* m_operationButtons;
    QLabel* m_queryCount;
    std::array<QAction*, 2> m_queryMoves{};
    QWidget* m_queryRow;
    Stepper* m_stepper;
    TreeDiagram* m_diagram;
    QTimer* m_patience; ///< Until an answer is late enough to say so.
};

} // namespace gridtune::ui

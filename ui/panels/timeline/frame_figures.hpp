#pragma once

#include "ui/panels/timeline/funnel.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QPushButton;

namespace gridtune::ui {

/// The cost and the counts of the frame shown, and how they differ under a pinned setting.
class FrameFigures : public QWidget {
    Q_OBJECT

public:
    explicit FrameFigures(Workspace& workspace);

private:
    QWidget* makeCounts();
    void togglePin();
    void showScene();
    void showCost();
    QString comparisonWithPin(const ShownFrame& shown) const;
    void showCounts();
    /// "5 cells", and "5 cells (+4)" if there is a pin.
    QString amount(std::uint64_t value, std::uint64_t pinned, const QString& one, const QString& many) const;
    QString structureText(const ShownFrame& shown) const;
    QString queriesText(const ShownFrame& shown) const;

    Workspace& m_workspace;
    QLabel* m_cost;
    QPushButton* m_pin;
    QLabel* m_pinNote;
    QWidget* m_counts = nullptr;
    std::optional<Funnel> m_funnel;
    QLabel* m_structure;
    QLabel* m_queries;
};

} // namespace gridtune::ui

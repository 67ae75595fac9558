#pragma once

#include "core/tuning/tune.hpp"

#include <QListWidget>

namespace gridtune::ui {

/// The current setting in row 0, and under it the recommendation's options: each with its cost, a bar, its
/// gain and what it misses.
class OptionList : public QListWidget {
    Q_OBJECT

public:
    static constexpr int mostRows = 4;

    OptionList();

    /// Selects the first option, if there is one.
    void showOptions(const Tuning& tuning);
    int rowHeight() const;
    QSize sizeHint() const override { return {0, count() * rowHeight()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// By the user, who may pick the row that is selected already.
    void picked(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addRow(const Tuning& tuning, const QString& title, std::optional<double> cost, const Misses& misses);
};

} // namespace gridtune::ui

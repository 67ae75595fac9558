#pragma once

#include <QComboBox>

namespace gridtune::ui {

/// Offers the targets.
class TargetBox : public QComboBox {
    Q_OBJECT

public:
    TargetBox();

    /// Those that cannot run a scene of that dimension say so, and cannot be chosen.
    void showTarget(const std::string& name, int dimensions);

signals:
    void chosen(const std::string& name);
};

} // namespace gridtune::ui

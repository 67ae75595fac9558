#pragma once

#include "core/targets/target.hpp"

#include <QComboBox>

namespace gridtune::ui {

/// Offers the targets.
class TargetBox : public QComboBox {
    Q_OBJECT

public:
    /// It lists them by that `caption`.
    explicit TargetBox(std::string_view TargetKind::* caption = &TargetKind::title);

    /// Those that cannot run a scene of that dimension say so, and cannot be chosen.
    void showTarget(const std::string& name, int dimensions);

signals:
    void chosen(const std::string& name);

private:
    std::string_view TargetKind::* m_caption;
};

} // namespace gridtune::ui

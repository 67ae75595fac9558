#pragma once

#include "core/targets/target_kind.hpp"

#include <QComboBox>

namespace gridtune::ui {

/// "quadtree-ts at depth 4, limit 10", or "scan".
QString choiceText(const TargetChoice& choice);
QString choiceText(std::string_view name, Parameters parameters, const Setting& setting);
/// Tells it from the user's code, which may be the very library: "the model of quadtree-ts at depth 4, limit
/// 10".
QString builtInText(const TargetChoice& choice);

/// Offers the implementations.
class TargetBox : public QComboBox {
    Q_OBJECT

public:
    /// It lists them by that `caption`.
    explicit TargetBox(std::string_view TargetKind::* caption = &TargetKind::title);

    /// Those that cannot run a scene of that dimension say so, and cannot be chosen. No name is the default
    /// one.
    void showTarget(const std::string& name, int dimensions);

signals:
    void chosen(const std::string& name);

private:
    std::string_view TargetKind::* m_caption;
};

} // namespace gridtune::ui

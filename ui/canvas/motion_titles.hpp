#pragma once

#include "core/scene/editing/linking.hpp"
#include "ui/theme/text.hpp"

#include <QCoreApplication>
#include <QStringList>

namespace gridtune::ui {

class MotionTitles {
    Q_DECLARE_TR_FUNCTIONS(MotionTitles)

public:
    /// In the order of PathMode.
    static QStringList pathModes() { return {tr("Once"), tr("Loop"), tr("Back and forth")}; }
    /// In the order of LinkKind.
    static QStringList links() { return {tr("Attach to"), tr("Aim at"), tr("Chase")}; }
    static QString of(LinkKind kind) { return links()[static_cast<int>(kind)]; }
    /// Such as "Chase player".
    static QString of(LinkKind kind, const Name& target)
    {
        return tr("%1 %2").arg(of(kind), toText(target.text));
    }
};

} // namespace gridtune::ui

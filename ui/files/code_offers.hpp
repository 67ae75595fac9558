#pragma once

#include "core/scene/scene.hpp"
#include "ui/files/code_dialog.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// What the editor offers in a `CodeDialog`.
class CodeOffers {
    Q_DECLARE_TR_FUNCTIONS(CodeOffers)

public:
    /// In the order of `exportFormats`. The detour is to take the `recommended` setting first.
    static CodeDialog::Contents configsOf(const Scene& scene, const std::optional<Setting>& recommended = {});
    /// The key of each is the name of its file.
    static CodeDialog::Contents recorders();
};

} // namespace gridtune::ui

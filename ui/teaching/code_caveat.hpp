#pragma once

#include "ui/simulation/workspace.hpp"

#include <QFrame>

class QLabel;

namespace gridtune::ui {

/// Heads the Explain tab while the user's code is being timed, so that a built-in implementation's reasons
/// are not taken for that code's.
class CodeCaveat : public QFrame {
    Q_OBJECT

public:
    explicit CodeCaveat(const Workspace& workspace);

private:
    void refresh();
    bool isAboutMiss() const;

    const Workspace& m_workspace;
    QLabel* m_text;
};

} // namespace gridtune::ui

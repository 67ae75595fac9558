#pragma once

#include "ui/files/code_dialog.hpp"

namespace gridtune::ui {

/// Offers the recorders.
class RecorderDialog : public CodeDialog {
    Q_OBJECT

public:
    explicit RecorderDialog(QWidget* parent);

    // Of the one that is chosen.
    QString fileName() const;
    QString code() const;
};

} // namespace gridtune::ui

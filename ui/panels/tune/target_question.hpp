#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

namespace gridtune::ui {

/// Asks which implementation a recorded game uses, with a button and a description for each. The first answer
/// is the user's own code.
class TargetQuestion : public QWidget {
    Q_OBJECT

public:
    TargetQuestion(Document& document, QAction* timeCode);
};

} // namespace gridtune::ui

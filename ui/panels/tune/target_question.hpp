#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

namespace gridtune::ui {

/// Asks which implementation a recorded game uses, with a button and a description for each.
class TargetQuestion : public QWidget {
    Q_OBJECT

public:
    explicit TargetQuestion(Document& document);
};

} // namespace gridtune::ui

#pragma once

// Small pieces that give every panel the same look. The roles are styled in resources/style.qss.

#include "ui/theme/text.hpp"

#include <functional>

class QAbstractSpinBox;
class QAction;
class QComboBox;
class QDoubleSpinBox;
class QFont;

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;
class QToolButton;
class QVBoxLayout;
class QWidget;

namespace gridtune::ui {

/// Labels show plain text, so that nothing from a file is taken for markup.
QLabel* plainLabel(const QString& text = {});
QLabel* headingLabel(const QString& text = {});
QLabel* quietLabel(const QString& text = {});
/// Quiet, and wrapped to the width it gets.
QLabel* noteLabel(const QString& text = {});
/// Hidden while `showProblem` has given it no text.
QLabel* problemLabel();
void showProblem(QLabel* label, const QString& text);
/// The exception: wrapped rich text, whose links can be clicked. Its caller escapes what comes from a file.
QLabel* richLabel();
/// Shows code or a program's output as it is, in a fixed font, for reading and copying.
QPlainTextEdit* listingView();
QPushButton* linkButton(const QString& text);
/// Shows 8 as "8" and 0.05 as "0.05", since worlds come in pixels and in metres.
QDoubleSpinBox* numberBox();
/// Shows the action's icon, which menus then leave out, and its key in the tooltip.
QToolButton* iconButton(QAction* action);

/// Lays `widget` out as a part of the side panel, under a heading if there is one. A `control`
/// goes at the heading's right.
QVBoxLayout* sectionLayout(QWidget* widget, const QString& heading, QWidget* control = nullptr);
/// It has no frame, and keeps `page` as wide as itself.
QScrollArea* scrollerFor(QWidget* page);
/// Calls `fit` now, and whenever the widget's font changes, as it does for a presentation.
void followFont(QWidget* widget, std::function<void()> fit);
/// For the figures in a diagram.
QFont smallFontOf(const QWidget& widget);
/// For a line of detail.
void makeSmall(QLabel* label);
/// Makes it at least as wide as `text`.
void keepRoomFor(QWidget* widget, const QString& text);
/// Makes it at least so many lines high.
void keepLinesFor(QWidget* widget, int lines);
/// Takes its buttons away, and makes it just wide enough for `text`.
void makeCompact(QAbstractSpinBox* box, const QString& text);
void makeCompact(QLineEdit* edit, const QString& text);
/// Makes its open list wide enough for every item, however narrow the box is.
void fitListOf(QComboBox* box);
void setItemEnabled(QComboBox* box, int index, bool enabled);
void setRole(QWidget* widget, const char* role);

} // namespace gridtune::ui

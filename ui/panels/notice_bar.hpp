#pragma once

#include "core/base/error.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gridtune::ui {

/// A message above the canvas. It stays until it is closed or replaced, and blocks nothing.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Hint, Warning };

    explicit NoticeBar(bool closable);

    /// Empty text hides the bar. A `remedy` is offered beside the text.
    void say(const QString& text, Tone tone = Tone::Warning, QAction* remedy = nullptr);
    QString text() const;

private:
    QLabel* m_text;
    QPushButton* m_link;
    QAction* m_remedy = nullptr;
};

/// The first few, a line each.
QString summaryOf(const Warnings& warnings);

} // namespace gridtune::ui

#pragma once

#include <QFrame>

class QLabel;

namespace gridtune::ui {

/// A message above the canvas. It stays until it is closed or replaced, and blocks nothing.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Hint, Warning };

    explicit NoticeBar(bool closable);

    /// Empty text hides the bar.
    void say(const QString& text, Tone tone = Tone::Warning);
    QString text() const;

private:
    QLabel* m_text;
};

} // namespace gridtune::ui

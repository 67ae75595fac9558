#pragma once

#include <QLineEdit>

#include <functional>

namespace gridtune::ui {

/// Takes any text, and lists a few likely ones under its arrow or on Down. "Nothing" there empties it.
class SuggestingEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit SuggestingEdit(std::function<QStringList()> suggest);

signals:
    void suggestionChosen(const QString& text);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showSuggestions();

    std::function<QStringList()> m_suggest;
};

} // namespace gridtune::ui

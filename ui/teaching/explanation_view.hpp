#pragma once

#include "ui/teaching/explanation.hpp"

#include <QWidget>

class QLabel;

namespace gridtune::ui {

class IconLabel;

/// The paragraphs of an explanation, each with its mark.
class ExplanationView : public QWidget {
    Q_OBJECT

public:
    ExplanationView();

    void setParagraphs(const std::vector<Explanation::Paragraph>& paragraphs);

signals:
    void linkActivated(const QString& link);

private:
    struct ParagraphRow {
        QWidget* widget;
        IconLabel* mark;
        QLabel* text;
    };

    void addRow();

    std::vector<ParagraphRow> m_rows; ///< They are used again, since the words change with every frame.
};

} // namespace gridtune::ui

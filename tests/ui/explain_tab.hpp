#pragma once

#include "tests/support/editor.hpp"

#include <QLabel>
#include <QTextDocumentFragment>

namespace gridtune::test::explain_tab {

inline std::string plain(const QLabel& label)
{
    return QTextDocumentFragment::fromHtml(label.text()).toPlainText().simplified().toStdString();
}

/// All that the panel says, once it has its answer.
inline std::string wordsIn(Editor& editor)
{
    editor.findings();
    std::string words = plain(editor.find<QLabel>("explainTitle"));
    for (const QLabel* label : editor.find<QWidget>("explanation").findChildren<QLabel*>())
        words += label->isVisible() ? " | " + plain(*label) : "";
    return words;
}

inline std::string currentLineIn(Editor& editor)
{
    for (const QLabel* label : editor.window.findChildren<QLabel*>()) {
        if (label->isVisible() && label->property("role") == "currentCode")
            return label->text().trimmed().toStdString();
    }
    return {};
}

inline QRgb colorAt(Editor& editor, Point place)
{
    return editor.canvas.grab().toImage().pixel(editor.pixelOf(place));
}

} // namespace gridtune::test::explain_tab

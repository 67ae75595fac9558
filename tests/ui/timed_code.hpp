#pragma once

#include "tests/support/editor.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace gridtune::test {

inline constexpr const char* smallSwarm =
    R"("grid": {"target": "classic", "max_depth": 7, "cell_limit": 3}, "frames": 3,
    "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 80, "size": 8, "shots": 1}])";

inline constexpr const char* depthAndLimit =
    "max_depth: { value: 2, sweep: [2, 5] }, cell_limit: { value: 4, sweep: [4, 16] }";

/// An adapter around one list, whose frames are far slower unless `isFast` holds. Each process that loads it
/// adds its id to the file "runs". `body` runs in `create`, on line 3.
inline std::string
listAdapter(const std::string& parameters = depthAndLimit,
            const std::string& isFast = "setting.max_depth === 5 && setting.cell_limit === 16",
            const std::string& body = {}, const std::string& functions = {})
{
    return "import fs from 'node:fs'; fs.appendFileSync('runs', `${process.pid} `);\n"
           "export function create(setting) { const all = new Set();\n" +
           body + "\nreturn { insert: (object) => all.add(object), query: () => [...all], " + functions +
           "\nfinish() { const end = performance.now() + (" + isFast +
           " ? 0 : 10); while (performance.now() < end); } }; }\n"
           "export const parameters = { " +
           parameters + " };\n";
}

/// An editor that times code, and whose temporary files go to a folder of their own.
class CodeEditor : public Editor {
public:
    explicit CodeEditor(const std::string& members = smallSwarm)
        : Editor(members), m_oldTemporary(qgetenv("TMPDIR"))
    {
        qputenv("TMPDIR", QByteArray::fromStdString(temporary.path()));
    }

    ~CodeEditor() { qputenv("TMPDIR", m_oldTemporary); }

    /// Through the Tune tab's button and the dialog.
    void timeFile(const std::string& path)
    {
        willAnswer([this, path](QDialog& dialog) {
            type(find<QLineEdit>("Adapter", &dialog), QString::fromStdString(path));
        });
        clickButton("timeCode");
        answered();
    }

    void timeAdapter(const std::string& text) { timeFile(folder.write("my tree.mjs", text)); }

    bool reaches(ui::Tuner::State state) const
    {
        return QTest::qWaitFor([&] { return workspace.code.state() != ui::Tuner::State::Working; },
                               patience) &&
               QTest::qWaitFor([&] { return workspace.code.state() == state; }, patience / 10);
    }

    /// Waits until the code has been timed and checked, so that nothing runs any more.
    bool isChecked() const
    {
        return reaches(ui::Tuner::State::Done) &&
               QTest::qWaitFor([&] { return workspace.code.check().state() == ui::CodeCheck::State::Done; },
                               patience);
    }

    /// Whether the adapter is not loaded within far longer than any of the editor's delays.
    bool runsNothing() const
    {
        const std::string before = folder.read("runs");
        QTest::qWait(600);
        return workspace.code.state() != ui::Tuner::State::Working &&
               workspace.code.check().state() != ui::CodeCheck::State::Running &&
               folder.read("runs") == before;
    }

    std::string label(const QString& name) { return find<QLabel>(name).text().toStdString(); }

    /// Into the field of that parameter.
    void enter(const QString& parameter, const QString& text)
    {
        // A dialog may have taken the focus, and a field hands over its value only on losing that.
        key(Qt::Key_Shift);
        type(find<QLineEdit>(parameter + "_number"), text);
    }

    void pick(int row)
    {
        auto& list = find<QListWidget>("Recommendation");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
    }

    void command(Qt::Key letter)
    {
        canvas.setFocus();
        key(letter, Qt::ControlModifier);
    }

    Folder temporary;

private:
    QByteArray m_oldTemporary;
};

} // namespace gridtune::test

#pragma once

#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace gridtune::test {

/// A game's folder with a recording and small adapters, in which gridtune is run.
class AdapterFolder : public Folder {
public:
    using Words = std::vector<std::string>;

    AdapterFolder()
    {
        write("game.csv", "# --world 0,0,640,640\n" + rows());
        // With the mode "first" it looks in one strip only, and misses the pairs that cross a border.
        write("strips.mjs", R"(
            export const parameters = {
              strips: { value: 1, sweep: [1, 64] }, mode: { value: "all", sweep: ["all", "first"] } };
            export function create({ strips, mode }, world) {
              console.log("printed by the adapter");
              const lists = Array.from({ length: strips }, () => []);
              const of = (x) => Math.max(0, Math.min(strips - 1, Math.floor(x / world.width * strips)));
              const touched = (box) => lists.slice(of(box.minX), of(mode === "all" ? box.maxX : box.minX) + 1);
              return { insert(object) { for (const list of touched(object)) list.push(object); },
                       query: (area) => [].concat(...touched(area)) };
            })");
        std::filesystem::copy(sourcePath("resources/adapters/example.mjs"), path("tree.mjs"));
    }

    /// One frame of 1,024 circles, in 512 pairs that each cross a border between two of 64 strips.
    static std::string rows()
    {
        std::string text = "x,y,r\n";
        for (int circle = 0; circle < 1024; ++circle) {
            const int pair = circle / 2;
            text += std::to_string(pair % 32 * 20 + 9 + circle % 2 * 3) + ',' +
                    std::to_string(pair / 32 * 40 + 9) + ",2\n";
        }
        return text;
    }

    /// An adapter around one list. `body` runs in `create`, and sees the parameters as `setting`.
    void writeList(const std::string& name, const std::string& parameters, const std::string& body = {}) const
    {
        write(name,
              "export const parameters = {" + parameters + "};\nexport function create(setting) {\n" + body +
                  "\nconst all = []; return { insert: (object) => all.push(object), query: () => all }; }");
    }

    Outcome run(const Words& arguments) const { return runTool(GRIDTUNE_PROGRAM, arguments, path()); }

    QJsonDocument report(Words arguments) const
    {
        arguments.emplace_back("--json");
        const Outcome outcome = run(arguments);
        if (outcome.out.empty())
            qWarning("%s", outcome.err.c_str());
        return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out));
    }

    /// The message, if the status is 2.
    std::string refusal(const Words& arguments) const
    {
        const Outcome outcome = run(arguments);
        return outcome.status == 2 ? outcome.err : "it ended with status " + std::to_string(outcome.status);
    }
};

} // namespace gridtune::test

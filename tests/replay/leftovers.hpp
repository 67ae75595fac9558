#pragma once

#include "tests/support/support.hpp"

namespace gridtune::test {

/// JavaScript that starts a process which would live for ten minutes, and writes its id and Node.js's own to
/// the file "ids".
inline constexpr const char* startsAGrandchild =
    "const sleeper = spawn('sleep', ['600'], { stdio: 'inherit' });"
    "fs.writeFileSync(os.tmpdir() + '/litter', '');"
    "fs.writeFileSync('ids', `${process.pid} ${sleeper.pid}`);";

/// An adapter around one list, with the parameter `n`. `body` runs in `create`, and starts on line 3.
inline std::string adapterThatRuns(const std::string& body, const std::string& more = {})
{
    return "import fs from 'node:fs'; import os from 'node:os'; import { spawn } from 'node:child_process';\n"
           "export function create(setting) { const n = setting.n, all = [];\n" +
           body + "\nreturn { insert: (object) => all.push(object), query: () => all }; }\n" +
           "export const parameters = { n: { value: 1, sweep: [1, 2] }, " + more + " };\n";
}

/// How many of the processes with these ids still run. There must be some ids.
inline int countAlive(const std::string& ids)
{
    int count = ids.empty() ? -1 : 0;
    for (const QString& id : QString::fromStdString(ids).split(' ', Qt::SkipEmptyParts)) {
        const std::string status = readFile("/proc/" + id.toStdString() + "/stat");
        count += !status.empty() && status.find(") Z ") == std::string::npos ? 1 : 0;
    }
    return count;
}

} // namespace gridtune::test

#pragma once

#include <QProcess>

namespace gridtune::test {

struct Outcome {
    int status = -1; ///< Stays -1 after a crash.
    std::string out;
    std::string err;
};

/// Runs a program to its end, with no display and nothing in its environment but `variables`.
inline Outcome runProgram(const QString& program, const QStringList& arguments, const std::string& folder,
                          const QStringList& variables)
{
    QProcess process;
    process.setEnvironment(variables);
    process.setWorkingDirectory(QString::fromStdString(folder));
    process.start(program, arguments);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

/// Runs a program that is on the PATH, with `folder` as its home too.
inline Outcome runTool(const QString& name, const std::vector<std::string>& arguments,
                       const std::string& folder)
{
    QStringList words;
    for (const std::string& argument : arguments)
        words.append(QString::fromStdString(argument));
    return runProgram(
        name, words, folder,
        {"PATH=" + qEnvironmentVariable("PATH"), "HOME=" + QString::fromStdString(folder), "LC_ALL=C.UTF-8"});
}

} // namespace gridtune::test

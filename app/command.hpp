#pragma once

#include "app/outputs.hpp"
#include "core/formats/load.hpp"
#include "core/replay/adapter.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/tuned_scenes.hpp"

#include <map>

namespace gridtune::app {

enum class Exit { Success = 0, CheckFailed = 1, BadInput = 2 };

/// An option of one subcommand alone.
struct Option {
    std::string name;
    std::string help;
    std::string valueName{};  ///< Empty for a flag.
    bool namesOutput = false; ///< Its value is a file to write, which is among the run's `outputs`.
    bool repeatable = false;  ///< Its values are among the request's `repeatedOptions`.
};

struct Request;

/// Real code that runs a scene in place of its target.
struct SceneCode {
    Adapter adapter;
    Setting current; ///< Complete.
};

/// What a subcommand works with. Its outputs are committed if it returns no error.
struct Run {
    std::string file;
    SceneSnapshot scene; ///< Null if the file is a list of points, or if there is none.
    TunedScenes scenes;  ///< That one, and then any others if the subcommand takes several.
    std::optional<SceneCode> code;
    std::map<std::string, std::string> options; ///< Those of its own that were given.
    Outputs& outputs;
    const Request& request;
    OutputFile& output = outputs["-o"];

    /// Visits every frame until the output fails, with progress on a terminal and each warning once.
    Result<> play(const std::function<void(const FrameResult&)>& visit) const;

    /// Parses an option if it was given, unless `outcome` is an error already. An error's place is the
    /// option.
    template <class Value, class Parse>
    void read(Result<>& outcome, const std::string& name, Value& destination, const Parse& parse) const
    {
        if (!outcome || !options.contains(name))
            return;
        if (auto value = parse(options.at(name)))
            destination = std::move(*value);
        else
            outcome = fail(value.error().cause, name);
    }
};

/// What a subcommand takes as its FILE.
enum class Input { Scene, SceneOrConfig, Points };

/// Refuses an `-o` that names a scene or a lesson.
Result<> checkOutputIsNoScene(const Request& request);

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    Result<Exit> (*run)(const Run& run);
    Input input = Input::Scene;
    std::string outputHelp = "Write to this file, whole or not at all, or with - to standard output";
    /// Refuses an `-o` that does not suit what the subcommand writes, before FILE is read.
    Result<> (*checkOutput)(const Request& request) = checkOutputIsNoScene;
    /// The option, if any, that names a program of the user's. With it, FILE may be left out, and `--set`
    /// takes any name.
    std::string programOption{};
    /// More files may follow FILE, and the other scenes that FILE lists are read too.
    bool takesSeveralScenes = false;
};

Command pairsCommand();
Command queriesCommand();
Command cellsCommand();
Command statsCommand();
Command validateCommand();
Command tuneCommand();
Command exportCommand();
Command convertCommand();
Command fitCommand();
Command renderCommand();

struct Request {
    const Command* command = nullptr; ///< Without one, the editor opens.
    std::string file;
    std::vector<std::string> moreFiles;
    std::string output;
    Overrides overrides;
    std::map<std::string, std::string> options;
    std::vector<std::pair<std::string, std::string>> repeatedOptions; ///< Each with its value, in order.
    std::vector<std::pair<std::string, std::string>> sceneOptions;    ///< Those behind `overrides`, likewise.
    bool opensAnyway = false; ///< For a file manager, which has no terminal to show an error in.
};

Result<Exit> runCommand(const Request& request);

void warn(const Warnings& warnings);
/// For a next step that the user may not know of. Nothing is wrong.
void note(const std::string& text);

} // namespace gridtune::app

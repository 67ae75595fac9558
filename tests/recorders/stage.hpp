#pragma once

#include "core/formats/load.hpp"
#include "tests/recorders/script.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test {

/// A game's folder: the recorders, dropped in beside the programs of games/.
class Stage : public Folder {
public:
    Stage()
    {
        for (const char* source : {"resources/recorders", "tests/recorders/games"})
            std::filesystem::copy(sourcePath(source), path());
    }

    /// Runs a shell command here.
    Outcome run(const std::string& command) const { return runTool("sh", {"-c", command}, path()); }

    /// What a command of gridtune prints about the recording, with any error or note.
    std::string gridtune(const std::string& command, std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {command, "recording.csv"});
        const Outcome outcome = runTool(GRIDTUNE_PROGRAM, options, path());
        return outcome.out + outcome.err;
    }

    /// Runs Node.js here, where it finds the real quadtrees.
    Outcome node(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(),
                         {"NODE_PATH=" + sourcePath("tests/libraries/node_modules"), "node"});
        return runTool("env", arguments, path());
    }

    /// A warning counts as a failure.
    Result<Scene> load(const Overrides& overrides = {}, const std::string& name = "recording.csv") const
    {
        return loadScene(path(name), overrides).and_then([](const LoadedScene& loaded) -> Result<Scene> {
            if (!loaded.warnings.empty())
                return fail("warning: " + loaded.warnings.front());
            return loaded.scene;
        });
    }

    /// Of the recording, or else why it does not load.
    std::string listing(const Overrides& overrides = {}, const std::string& name = "recording.csv") const
    {
        const auto scene = load(overrides, name);
        return scene ? listingOf(*scene) : errorOf(scene);
    }
};

} // namespace gridtune::test

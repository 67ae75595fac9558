#include "app/command_line.hpp"

#include "app/scene_options.hpp"

#include <CLI/CLI.hpp>

namespace gridtune::app {
namespace {

const std::vector<Command>& commands()
{
    static const std::vector all{pairsCommand(),    queriesCommand(), cellsCommand(),  statsCommand(),
                                 validateCommand(), tuneCommand(),    exportCommand(), convertCommand(),
                                 fitCommand(),      renderCommand()};
    return all;
}

CLI::Option* declare(CLI::App& parser, const std::string& name, const std::string& valueName,
                     const std::string& help)
{
    if (valueName.empty())
        return parser.add_flag(name, help)->disable_flag_override();
    return parser.add_option(name, CLI::callback_t(), help)->type_name(valueName)->expected(1);
}

void declareSceneOptions(CLI::App& parser)
{
    for (const SceneOption& option : sceneOptions()) {
        CLI::Option* declared = declare(parser, std::string(option.name), std::string(option.valueName),
                                        std::string(option.help));
        declared->group("Scene options");
        if (option.repeatable)
            declared->take_all();
    }
}

void declareCommand(CLI::App& parser, const Command& command, Request& request)
{
    CLI::App& own = *parser.add_subcommand(command.name, command.summary);
    constexpr Names<Input, 3> inputs{{"A scene, a recording, a Tiled map or a BulletML pattern",
                                      "A scene, a recording, a map, a pattern or a config",
                                      "A list of points, or an OBJ mesh"}};
    own.add_option("FILE", request.file, std::string(inputs.of(command.input)))
        ->required(command.programOption.empty())
        ->type_name("");
    if (command.takesSeveralScenes)
        own.add_option("MORE", request.moreFiles, "Other scenes that must run well with the same setting")
            ->type_name("");
    for (const Option& option : command.options) {
        CLI::Option* declared = declare(own, option.name, option.valueName, option.help);
        if (option.repeatable)
            declared->take_all();
    }
    own.add_option("-o,--output", request.output, command.outputHelp)->type_name("FILE");
    if (command.input != Input::Points)
        declareSceneOptions(own);
}

/// Each option with its value, in the order of the command line.
std::vector<std::pair<std::string, std::string>> givenOptions(const CLI::App& parser)
{
    std::vector<std::pair<std::string, std::string>> given;
    std::map<const CLI::Option*, std::size_t> taken;
    for (const CLI::Option* option : parser.parse_order()) {
        if (std::size_t& next = taken[option]; next < option->results().size())
            given.emplace_back(option->get_name(), option->results()[next++]);
    }
    return given;
}

Result<> readSceneOptions(const CLI::App& parser, Request& request)
{
    for (const auto& [name, value] : givenOptions(parser)) {
        const auto option = std::ranges::find(sceneOptions(), name, &SceneOption::name);
        if (option == sceneOptions().end())
            continue;
        if (const auto applied = option->apply(request.overrides, value); !applied)
            return fail(applied.error().cause, name);
        request.sceneOptions.emplace_back(name, value);
    }
    return {};
}

/// Only a program of the user's can do without FILE, and then only its parameters can be set.
Result<> checkFileIsGiven(const Request& request)
{
    const Overrides& given = request.overrides;
    if (!request.file.empty())
        return {};
    if (!given.allowsOtherParameters)
        return fail("FILE is required\nRun gridtune --help for the subcommands and options.");
    if (given != Overrides{.parameters = given.parameters, .allowsOtherParameters = true})
        return fail("with no FILE, the only scene options that apply are --set, --depth and --limit");
    return {};
}

Result<> readCommand(const CLI::App& parser, const Command& command, Request& request)
{
    request.command = &command;
    for (const auto& [name, value] : givenOptions(parser)) {
        const auto option = std::ranges::find(command.options, name, &Option::name);
        if (option == command.options.end())
            continue;
        if (option->repeatable)
            request.repeatedOptions.emplace_back(name, value);
        else
            request.options[name] = value;
    }
    request.overrides.allowsOtherParameters = request.options.contains(command.programOption);
    if (command.input != Input::Points)
        return readSceneOptions(parser, request).and_then([&] { return checkFileIsGiven(request); });
    return request.overrides == Overrides{} ? Result<>()
                                            : fail("the scene options do not apply to " + command.name);
}

} // namespace

Result<std::optional<Request>> parseCommandLine(int argc, const char* const* argv)
{
    Request request;
    std::string editorFile;
    CLI::App parser("Tune a game's collision broadphase. With no subcommand, the editor opens.", "gridtune");
    parser.get_formatter()->column_width(28);
    parser.set_version_flag("--version", "gridtune " GRIDTUNE_VERSION, "Print the version and exit");
    parser
        .add_option("FILE", editorFile,
                    "A scene, a recording, a Tiled map, a BulletML pattern or a lesson to open")
        ->type_name("");
    parser.add_flag("--open-anyway", request.opensAnyway, "If FILE cannot be read, say so in the editor");
    declareSceneOptions(parser);
    for (const Command& command : commands())
        declareCommand(parser, command, request);
    parser.require_subcommand(0, 1);

    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& done) {
        parser.exit(done);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        std::string cause = error.what();
        std::error_code ignored;
        if (const auto& files = parser.get_option("FILE")->results();
            !files.empty() && !std::filesystem::exists(files.front(), ignored))
            cause = inQuotes(files.front()) + " is neither a subcommand nor a file";
        return fail(cause + "\nRun gridtune --help for the subcommands and options.");
    }

    Result<> read = readSceneOptions(parser, request);
    for (const Command& command : commands()) {
        if (read && parser.got_subcommand(command.name))
            read = readCommand(*parser.get_subcommand(command.name), command, request);
    }
    if (!editorFile.empty() && request.command)
        return fail("the subcommand comes first, before " + inQuotes(editorFile));
    if (!request.command)
        request.file = editorFile;
    return read.map([&] { return std::optional(request); });
}

} // namespace gridtune::app

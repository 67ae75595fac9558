#pragma once

#include "core/replay/adapter_source.hpp"

#include <filesystem>
#include <functional>
#include <span>

namespace gridtune {

/// A program with its arguments. No shell ever sees them.
struct ProgramCall {
    std::vector<std::string> words;
    std::vector<std::pair<std::string, std::string>> environment{}; ///< Added to gridtune's own.
};

/// What a language has to work with when it makes an adapter ready to run. Paths are absolute.
struct BuildContext {
    std::filesystem::path runtime; ///< The user's choice, or else the first of its programs on the PATH.
    std::filesystem::path adapter;
    std::filesystem::path project; ///< Where the code will run.
    std::filesystem::path scratch; ///< A temporary folder, which lasts as long as the adapter is in use.
    std::filesystem::path harness; ///< The harness's source, in that folder.
    /// Runs a tool to its end, under the same limits as the adapter, and gives what it printed. If the tool
    /// fails, the error has that text.
    std::function<Result<std::string>(const ProgramCall&)> runTool;
};

/// A language that adapters can be written in. Its harness is `harnesses/harness.EXT` among the adapters'
/// files, and its example is `example.EXT`.
struct Language {
    std::string_view name;                  ///< "csharp"
    std::string_view title;                 ///< "C#"
    std::string_view extension;             ///< ".cs"
    std::vector<std::string_view> programs; ///< To look for on the PATH, the best first.
    std::string_view toInstall;             ///< "the .NET SDK or Mono (on Debian, mono-mcs)"
    /// Compiles the adapter if that is needed, and gives the call that starts the harness.
    Result<ProgramCall> (*build)(const BuildContext& context);
    /// If the runtime carries on after an error in a script: the text by which it reports one.
    std::string_view errorMark{};
};

std::span<const Language> languages();
/// By the extension, in any letter case, or JavaScript for a built-in adapter. The error lists the choices.
Result<const Language*> languageOf(std::string_view adapterName);
const Language& languageOf(const DropIn& dropIn);
Result<const Language*> languageOf(const AdapterSource& source);
/// The program that would run the language: `chosen`, unless that is empty. The error says what to install.
Result<std::filesystem::path> findRuntime(const Language& language, const std::filesystem::path& chosen = {});

/// An adapter for an npm library, which is `libraries/NAME.mjs` among the adapters' files.
struct BuiltInAdapter {
    std::string_view name;    ///< "quadtree-ts"
    std::string_view package; ///< "@timohausmann/quadtree-ts"
};

std::span<const BuiltInAdapter> builtInAdapters();
/// In any letter case. Null if there is none.
const BuiltInAdapter* findBuiltInAdapter(std::string_view name);

/// The text of a file of resources/adapters, such as "example.lua". They are built into the program.
std::string adapterFile(std::string_view name);

} // namespace gridtune

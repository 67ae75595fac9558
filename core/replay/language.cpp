#include "core/replay/language.hpp"

#include "core/replay/languages/languages.hpp"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace gridtune {
namespace {

bool isSameInAnyCase(std::string_view a, std::string_view b)
{
    return qstrnicmp(a.data(), static_cast<qsizetype>(a.size()), b.data(),
                     static_cast<qsizetype>(b.size())) == 0;
}

/// For a file that is nearly an adapter: what to do instead.
std::string_view hintFor(std::string_view extension)
{
    const auto isAnyOf = [&](std::initializer_list<std::string_view> all) {
        return std::ranges::any_of(all,
                                   [&](std::string_view each) { return isSameInAnyCase(each, extension); });
    };
    if (isAnyOf({".js", ".cjs"}))
        return "a JavaScript adapter is an ES module, so name it .mjs; it can import your other files";
    if (isAnyOf({".ts", ".mts", ".cts", ".tsx"}))
        return "TypeScript is not run directly; compile your code, and import the result from an .mjs "
               "adapter";
    if (isAnyOf({".c", ".cc", ".cxx", ".h", ".hh", ".hpp"}))
        return "a C++ adapter is a .cpp file; it can include your other files";
    return {};
}

std::string adapterChoices()
{
    std::vector<std::string> files;
    for (const Language& language : languages())
        files.push_back(fmt::format("{} ({})", language.extension, language.title));
    std::vector<std::string_view> names;
    for (const BuiltInAdapter& adapter : builtInAdapters())
        names.push_back(adapter.name);
    return fmt::format("an adapter is a file that ends in one of: {}; or it is one of: {}",
                       fmt::join(files, ", "), fmt::join(names, ", "));
}

/// Empty if it is not on the PATH. A link is not followed, since some programs act by their name.
std::filesystem::path programOnPath(std::string_view name)
{
    const QString found = QStandardPaths::findExecutable(QFile::decodeName(std::string(name).c_str()));
    return found.isEmpty() ? std::filesystem::path() : QFileInfo(found).filesystemAbsoluteFilePath();
}

Result<std::filesystem::path> chosenRuntime(const Language& language, const std::filesystem::path& chosen)
{
    if (auto found = chosen.has_parent_path() ? "" : programOnPath(chosen.string()); !found.empty())
        return found;
    const QFileInfo file(chosen);
    if (file.isFile() && file.isExecutable())
        return file.filesystemAbsoluteFilePath();
    std::string_view problem = file.isDir() ? "is a folder, not a program" : "may not be run";
    if (!file.exists())
        problem = "is not found";
    return fail(fmt::format("the runtime {} {}; {} needs {}", inQuotes(chosen.string()), problem,
                            language.title, language.toInstall));
}

} // namespace

std::span<const Language> languages()
{
    static const std::array all{javascriptLanguage(), luaLanguage(), csharpLanguage(), gdscriptLanguage(),
                                cppLanguage()};
    return all;
}

Result<const Language*> languageOf(std::string_view adapterName)
{
    const std::string extension =
        findBuiltInAdapter(adapterName) ? ".mjs" : std::filesystem::path(adapterName).extension().string();
    for (const Language& language : languages()) {
        if (isSameInAnyCase(language.extension, extension))
            return &language;
    }
    if (const std::string_view hint = hintFor(extension); !hint.empty())
        return fail(std::string(hint));
    if (std::error_code unknown; std::filesystem::is_directory(adapterName, unknown))
        return fail("this is a folder; " + adapterChoices());
    if (extension.empty())
        return fail("there is no built-in adapter of this name; " + adapterChoices());
    return fail(fmt::format("gridtune cannot run {} files; {}", inQuotes(extension), adapterChoices()));
}

const Language& languageOf(const DropIn& dropIn)
{
    return *std::ranges::find(languages(), dropIn.language->name, &Language::name);
}

Result<const Language*> languageOf(const AdapterSource& source)
{
    return source.dropIn ? &languageOf(*source.dropIn) : languageOf(source.name);
}

Result<std::filesystem::path> findRuntime(const Language& language, const std::filesystem::path& chosen)
{
    if (!chosen.empty())
        return chosenRuntime(language, chosen);
    for (const std::string_view program : language.programs) {
        if (auto found = programOnPath(program); !found.empty())
            return found;
    }
    return fail(
        Error{.cause = fmt::format("no runtime for {} is on the PATH (looked for {}); install {}",
                                   language.title, fmt::join(language.programs, ", "), language.toInstall),
              .remedy = "or name the program with --runtime"});
}

std::span<const BuiltInAdapter> builtInAdapters()
{
    static constexpr std::array<BuiltInAdapter, 5> all{{{"quadtree-js", "@timohausmann/quadtree-js"},
                                                        {"quadtree-ts", "@timohausmann/quadtree-ts"},
                                                        {"js-quadtree", "js-quadtree"},
                                                        {"rbush", "rbush"},
                                                        {"flatbush", "flatbush"}}};
    return all;
}

const BuiltInAdapter* findBuiltInAdapter(std::string_view name)
{
    for (const BuiltInAdapter& adapter : builtInAdapters()) {
        if (isSameInAnyCase(adapter.name, name))
            return &adapter;
    }
    return nullptr;
}

std::string adapterFile(std::string_view name)
{
    QFile file(":/adapters/" + QString::fromStdString(std::string(name)));
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace gridtune

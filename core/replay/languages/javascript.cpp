#include "core/replay/languages/languages.hpp"

namespace gridtune {
namespace {

/// The `node_modules` that Node.js would take the package from, in the folder or above it.
Result<std::filesystem::path> findNodeModules(std::string_view package, const std::filesystem::path& project)
{
    std::error_code ignored;
    for (auto folder = std::filesystem::weakly_canonical(project, ignored);; folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / "node_modules" / package / "package.json", ignored))
            return folder / "node_modules";
        if (!folder.has_relative_path())
            return fail("the library is not installed in " + project.string() +
                        " or a folder above it; run `npm install " + std::string(package) + "` there");
    }
}

/// Node.js looks for a package from the file that imports it, and a built-in adapter is in the scratch
/// folder. Removing that folder removes the link and not what it points to.
Result<> linkNodeModules(const BuiltInAdapter& adapter, const BuildContext& context)
{
    const auto modules = findNodeModules(adapter.package, context.project);
    if (!modules)
        return fail(modules.error());
    std::error_code error;
    std::filesystem::create_directory_symlink(*modules, context.scratch / "node_modules", error);
    if (error)
        return fail("cannot link " + modules->string() + " into a temporary folder: " + error.message());
    return {};
}

Result<ProgramCall> buildJavaScript(const BuildContext& context)
{
    const BuiltInAdapter* builtIn = findBuiltInAdapter(context.adapter.stem().string());
    if (builtIn && context.adapter.string().starts_with(context.scratch.string())) {
        if (const Result<> linked = linkNodeModules(*builtIn, context); !linked)
            return fail(linked.error());
    }
    // With one thread, a collection is timed in the frame that caused it. The harness's own collections would
    // make V8 guess that everything lives long.
    return ProgramCall{{context.runtime.string(), "--single-threaded-gc", "--expose-gc",
                        "--no-allocation-site-pretenuring", context.harness.string()}};
}

} // namespace

Language javascriptLanguage()
{
    return {.name = "javascript",
            .title = "JavaScript",
            .extension = ".mjs",
            .programs = {"node", "nodejs"},
            .toInstall = "Node.js 18 or later (on Debian, nodejs)",
            .build = buildJavaScript};
}

} // namespace gridtune

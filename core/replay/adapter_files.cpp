#include "core/replay/adapter_files.hpp"

#include "core/replay/language.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// One adapter serves both structures in both dimensions. Only C# has to be told which it is given.
std::string definitionsFor(const DropIn& dropIn, int dimensions)
{
    if (dropIn.language->name != "csharp")
        return {};
    return std::string(dropIn.target->structure == Structure::Hash ? "#define BROADPHASE_HASH\n" : "") +
           (dimensions == 3 ? "#define BROADPHASE_3D\n" : "");
}

} // namespace

AdapterSource sourceOf(const DropIn& dropIn, int dimensions, const AdapterSource& like)
{
    return {.name = fmt::format("the {} {}", languageOf(dropIn).title,
                                structureNameOf(*dropIn.target, dimensions)),
            .runtime = like.runtime,
            .timeout = like.timeout,
            .dropIn = dropIn};
}

std::vector<SourceFile> suppliedFilesOf(const AdapterSource& source, const Scene& scene)
{
    if (source.dropIn) {
        const std::string extension(languageOf(*source.dropIn).extension);
        return {{"adapter" + extension, definitionsFor(*source.dropIn, scene.dimensions()) +
                                            adapterFile("dropins/adapter" + extension)},
                {"broadphase" + extension, dropInSource(*source.dropIn, scene, {})}};
    }
    const BuiltInAdapter* builtIn = findBuiltInAdapter(source.name);
    if (!builtIn)
        return {};
    const std::string name = std::string(builtIn->name) + ".mjs";
    return {{name, adapterFile("libraries/" + name)}};
}

} // namespace gridtune

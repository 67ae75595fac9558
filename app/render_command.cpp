#include "app/command.hpp"
#include "core/base/limits.hpp"
#include "core/formats/text/field.hpp"
#include "ui/shell/render.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

constexpr int leastSide = 200;

/// The index of the frame that the other subcommands call `text`.
Result<int> findFrame(const Scene& scene, std::string_view text)
{
    return parseAmount(text).and_then([&](double number) -> Result<int> {
        const int count = scene.frameCount();
        for (int index = 0; index < count; ++index) {
            if (scene.frameNumber(index) == number)
                return index;
        }
        return fail(fmt::format("there is no frame {}; the first is {} and the last {}", numberText(number),
                                numberText(scene.frameNumber(0)), numberText(scene.frameNumber(count - 1))));
    });
}

Result<std::array<int, 2>> parseSize(std::string_view text)
{
    const std::vector<std::string_view> parts = splitAt(text, 'x');
    if (parts.size() != 2)
        return fail(inQuotes(text) + " is no size; give one such as 1920x1080");
    const auto width = parseWholeBetween(parts[0], leastSide, limits::imageSide);
    const auto height = parseWholeBetween(parts[1], leastSide, limits::imageSide);
    if (!width || !height)
        return fail((width ? height : width).error());
    return std::array{*width, *height};
}

Result<ui::RenderOptions> readOptions(const Run& run)
{
    ui::RenderOptions options{.isDark = run.options.contains("--dark"),
                              .isBold = run.options.contains("--bold"),
                              .showsVolumes = run.options.contains("--outline"),
                              .isYUp = run.options.contains("--y-up")};
    Result<> outcome;
    run.read(outcome, "--frame", options.frame,
             [&](std::string_view text) { return findFrame(*run.scene, text); });
    run.read(outcome, "--size", options.size, parseSize);
    return outcome.map([&] { return options; });
}

/// A stream with no extension gets SVG, which as text does a terminal no harm.
Result<ui::ImageFormat> pictureFormatFor(const std::filesystem::path& path)
{
    if (!path.empty() && !path.has_extension() && descriptorOf(path))
        return ui::ImageFormat::Svg;
    return ui::imageFormatOf(path).map_error([](const Error& error) { return Error{error.cause, "-o"}; });
}

Result<> checkRenderOutput(const Request& request)
{
    return pictureFormatFor(request.output).and_then([&](ui::ImageFormat /*format*/) {
        return checkNotASceneName(request.output);
    });
}

Result<Exit> render(const Run& run)
{
    Warnings warnings;
    return readOptions(run)
        .and_then([&](const ui::RenderOptions& options) {
            return ui::renderFrame(run.scene, options, pictureFormatFor(run.output.path()).value(), warnings);
        })
        .map([&](const std::string& bytes) {
            for (const std::string& warning : warnings)
                warn({Error{warning}.inFile(run.file).message()});
            run.output.write(bytes);
            return Exit::Success;
        });
}

} // namespace

Command renderCommand()
{
    return {.name = "render",
            .summary = "Draw a frame as a PNG or an SVG",
            .options = {{"--frame", "The frame to draw; the first by default", "N"},
                        {"--size", "In pixels; 900 high by default, and as wide as suits the world", "WxH"},
                        {"--dark", "In the dark theme"},
                        {"--bold", "With thick lines and large text, for a projector"},
                        {"--outline", "Outline each object's bounding volume"},
                        {"--y-up", "With y pointing up"}},
            .run = render,
            .outputHelp = "The .png or .svg file to write, whole or not at all, or - to print the SVG",
            .checkOutput = checkRenderOutput};
}

} // namespace gridtune::app

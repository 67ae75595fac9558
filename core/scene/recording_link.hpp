#pragma once

#include "core/scene/frame_source.hpp"

#include <filesystem>

namespace gridtune {

enum class Anchor { Center, Corner };
inline constexpr Names<Anchor, 2> anchorNames{{"center", "corner"}};

enum class DecimalMark { Point, Comma };
inline constexpr Names<DecimalMark, 2> decimalMarkNames{{"point", "comma"}};

/// How to read a recording.
struct ImportOptions {
    std::string columns{}; ///< Such as "frame,id,x,_,y". If it is empty, the header says.
    std::optional<double> radius{};
    std::optional<Anchor> origin{}; ///< Without it, the centre.
    bool skipBadRows = false;
    bool is3d = false; ///< Whether z counts. It is not saved, since a scene's world says so.
    /// The other mark then groups thousands. Without it, the file's own numbers must make it plain.
    std::optional<DecimalMark> decimal{};

    bool operator==(const ImportOptions&) const = default;
};

struct RecordingLink {
    std::filesystem::path path; ///< Absolute, or empty if there are `rows`.
    ImportOptions options{};
    std::shared_ptr<const FrameSource> source{};
    /// The text of a recording that has no file, such as a pasted one. It is saved in the scene.
    std::shared_ptr<const std::string> rows{};

    bool operator==(const RecordingLink&) const = default;
};

} // namespace gridtune

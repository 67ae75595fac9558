#pragma once

#include "core/formats/export/code_form.hpp"

namespace gridtune {

/// The parts of a game loop, each in whole lines. Their gaps are the `module` to load, the `layer` of the
/// inserted objects, and `queryLayer`. The game supplies `objects`, `area`, `collide` and `hit`.
struct GameLoop {
    std::string_view start;
    std::string_view update;
    std::string_view rebuild;
    std::string_view pairs;
    std::string_view query;
};

/// What the export writes into the drop-ins of one language.
struct DropInLanguage {
    std::string_view name;                ///< That of its export format.
    std::string_view stem = "broadphase"; ///< Of the name that is suggested for the file.
    std::string_view comment;
    std::string_view sampleIndent = "   "; ///< Between the comment's mark and each line of the game loop.
    int mostDimensions = 2;
    /// The scene's constants, without the indentation of their block.
    std::string (*constants)(CodeForm& form, const Config& config) = nullptr;
    /// The expression for a layer's number.
    std::string (*layerOf)(const Layers& layers, Layer layer) = nullptr;
    /// The expression by which a game loads that file, if it has to.
    std::string (*moduleOf)(const std::filesystem::path& file) = [](const auto&) { return std::string(); };
    GameLoop loop;
};

std::span<const DropInLanguage> dropInLanguageTable();

} // namespace gridtune

#pragma once

#include <cstddef>
#include <cstdint>

/// Past one of these, input is refused by name instead of exhausting time or memory.
namespace gridtune::limits {

inline constexpr double coordinate = 1e12;
inline constexpr std::size_t shapePoints = 10'000; ///< And the waypoints of a path.
inline constexpr std::size_t carriers = 64; ///< Below one object: it rides on one that rides, and so on.
inline constexpr int frames = 1'000'000;
inline constexpr std::size_t emitterSlots = 16'000'000; ///< Each emitter's most at once, summed.

// In one frame.
inline constexpr std::size_t objects = 2'000'000;
inline constexpr std::size_t cells = 4'000'000;
inline constexpr std::size_t entries = 100'000'000;
inline constexpr std::uint64_t tests = 20'000'000'000;
inline constexpr std::size_t pairs = 50'000'000;
inline constexpr std::size_t queries = 2'000'000;
inline constexpr std::size_t queryHits = 50'000'000;

inline constexpr std::uint32_t nearestCount = 10'000; ///< The k of a nearest query.
inline constexpr std::size_t sweptSettings = 65'536;
inline constexpr std::size_t tunedScenes = 32; ///< That share one setting.

// Of all the BulletML in a scene. A step is a command, or a value or an operator in an expression.
inline constexpr std::size_t patternCalls = 5'000'000;  ///< Actions under way, and their parameters.
inline constexpr std::size_t patternSteps = 30'000'000; ///< A reserve, which the next two fill in each frame.
inline constexpr std::size_t patternStepsPerFrame = 100'000;
inline constexpr std::size_t patternStepsPerBullet = 32;

// Of the pairs of paths that validation tests for tunnelling. Past these, its count is a lower bound.
inline constexpr std::uint64_t pathCandidates =
    20'000'000;                                            ///< A reserve, which the next fills in each frame.
inline constexpr std::uint64_t pathCandidatesPerItem = 64; ///< For each body and each collision.

// In a file.
inline constexpr std::size_t nesting = 64;
/// That are parsed at once: those of one object or emitter, or all the others.
inline constexpr std::size_t jsonValues = 1'000'000;
inline constexpr std::size_t lineBytes = std::size_t{1} << 20;
inline constexpr std::size_t patternBytes = std::size_t{4} << 20;
inline constexpr std::size_t fileBytes = std::size_t{1} << 30;
inline constexpr std::size_t rows = 16'000'000;     ///< Of a recording or a list of points.
inline constexpr std::size_t xmlParts = 10'000'000; ///< Tags and attributes.

// In a Tiled map.
inline constexpr std::size_t mapTiles = 16'000'000;  ///< The cells of all its layers, with the empty ones.
inline constexpr std::size_t mapPoints = 16'000'000; ///< Of all its shapes.

// Of a process that runs or compiles an adapter, with the processes that it starts.
inline constexpr std::size_t adapterBytes = std::size_t{2} << 30;
inline constexpr std::size_t adapterBytesPerJobByte = 16; ///< Added for the scene that it has to hold.

// For teaching.
inline constexpr std::size_t traceSteps = 100'000;
inline constexpr std::size_t lessonTitle = 80; ///< In characters, like the next.
inline constexpr std::size_t lessonText = 600;
inline constexpr std::size_t svgObjects = 200'000;
inline constexpr int imageSide = 8192; ///< In pixels.

} // namespace gridtune::limits

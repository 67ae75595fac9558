#pragma once

// The npm packages behind the JavaScript targets, run by Node.js. Any failure ends the program.

#include "core/formats/json/json_writer.hpp"
#include "core/scene/scene.hpp"

#include <span>

namespace gridtune::test {

using Lines = std::vector<std::vector<double>>;

/// Gives `request` and the `library` to tests/libraries/quadtrees.js, which describes the jobs.
Lines askLibrary(std::string_view library, JsonObject request);

/// A request to do `job` on the frames under each setting. A nearest query must have a range.
JsonObject libraryRequest(std::string_view job, std::span<const Frame> frames,
                          std::span<const Setting> settings);

} // namespace gridtune::test

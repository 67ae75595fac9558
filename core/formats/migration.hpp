#pragma once

// Brings what an earlier version of a format stored up to the current one.

#include "core/scene/scene.hpp"

namespace gridtune {

/// A scene of version 1 names neither a plane nor an encoding. Its recording is on xy, and is in
/// Windows-1252 unless it is Unicode, which UTF-16 with no byte order mark counted as.
void migrateFromVersion1(RecordingLink& link);

/// A key of the user's own in such a scene gets "own_" before it, if version 2 gives it a meaning.
void migrateFromVersion1(Scene& scene);

} // namespace gridtune

#pragma once

#include "tests/support/support.hpp"

namespace gridtune::test {

// Pieces of BulletML.

/// <name>content</name>. A `type` or a `label` is left out if it is empty.
std::string tag(const std::string& name, const std::string& content = {}, const std::string& type = {});
std::string labelled(const std::string& name, const std::string& label, const std::string& content = {});
std::string repeated(const std::string& times, const std::string& commands);
/// A <fire> with this direction and speed, whose bullet runs `commands` if there are any.
std::string fire(const std::string& launch = {}, const std::string& commands = {});
/// A document with one top action.
std::string pattern(const std::string& commands, const std::string& definitions = {});

/// Plays `xml` once, from the origin of a vast world. It faces +x, and aims at (0, 1000).
/// A mistake in the pattern ends the test program.
Scene sceneWith(const std::string& xml);
Playback playbackOf(Scene scene);
std::vector<Point> centersOf(const Frame& frame);

} // namespace gridtune::test

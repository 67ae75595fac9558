#pragma once

#include "core/scene/playback.hpp"

#include <string>
#include <vector>

namespace gridtune::test {

/// A line for each object of each frame: the frame's number, the id, the layer and the shape.
/// Then one for each query, with its owner as the id.
std::string listingOf(const Scene& scene);

/// Calls on a recorder, for a program in games/ to make, and what they should record.
///
/// The character 0x1E separates calls. 0x1F ends each field: the call's name, an id or a path, a layer,
/// and then each number as a whole mantissa and a power of two, which every language reads exactly.
class Script {
public:
    explicit Script(const std::string& path = "recording.csv");
    Script(int maxFrames, int maxBytes);

    void circle(const std::string& id, const std::string& layer, Point center, double radius);
    void box(const std::string& id, const std::string& layer, Point center, Point size);
    void sphere(const std::string& id, const std::string& layer, Point center, double radius);
    void box3(const std::string& id, const std::string& layer, Point center, Point size);
    /// A circle whose id is given as a number, and whose layer is left out.
    void numbered(int id);
    void endFrame();
    void close() { call("close"); }
    /// Ends the program with no cleaning up.
    void crash() { call("crash"); }

    /// Any other call, by its name in C++. It adds nothing to the listing. `text` is the id or the owner.
    void call(std::string_view name, const std::string& text = {}, const std::string& layer = {},
              const std::vector<double>& numbers = {});

    const std::string& text() const { return m_text; }
    /// What `listingOf` should give for the first so many frames, or for all.
    std::string listing(std::size_t frames = SIZE_MAX) const;

private:
    void expect(const std::string& id, const std::string& layer, const Geometry& geometry);

    std::string m_text;
    std::vector<std::string> m_frames{1}; ///< The last is in progress.
};

} // namespace gridtune::test

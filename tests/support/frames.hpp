#pragma once

#include "core/targets/pipeline.hpp"

namespace gridtune::test {

/// One frame through a pipeline of its own. It must not fail.
inline FrameResult resultOf(const SceneSnapshot& scene, int frame = 0)
{
    return Pipeline().run(Playback(scene), frame).value();
}

inline FrameResult resultOf(Scene scene, int frame = 0)
{
    return resultOf(std::make_shared<const Scene>(std::move(scene)), frame);
}

} // namespace gridtune::test

#pragma once

#include "core/scene/contact.hpp"
#include "core/targets/frame_input.hpp"

namespace gridtune {

/// Tells the contacts that validation lets a target miss: those that rounding error could tip either way,
/// and, if touching is apart, those whose boxes only touch. So the tuner counts misses alike, without the
/// validator's time.
class Ties {
public:
    /// `input` must outlive it.
    Ties(const FrameInput& input, Touching touching) : m_input(input), m_touching(touching) {}

    bool isTie(BodyPair pair) const;
    bool isTie(const Query& query, BodyIndex body) const;

private:
    const FrameInput& m_input;
    Touching m_touching;
};

} // namespace gridtune

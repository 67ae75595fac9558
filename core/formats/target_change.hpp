#pragma once

#include "core/formats/parameter_text.hpp"

namespace gridtune {

/// Puts another target, or other values, in place of a file's own.
class TargetChange {
public:
    /// It changes `choice`, which must outlive it.
    explicit TargetChange(TargetChoice& choice) : m_choice(choice), m_before(choice) {}

    /// As `withTarget` does. An empty name changes nothing.
    void setTarget(const std::string& name);
    /// An error's place is the option.
    Result<> set(const Assignment& assignment);
    /// A config's target, and its values.
    void takeOver(const TargetChoice& config);

    /// On values that the change of target carried over or dropped, where a user might not expect that.
    Warnings warnings() const;

private:
    bool isCarriedUnseen(const Parameter& parameter) const;
    bool isDroppedUnseen(const Setting::Entry& entry) const;

    TargetChoice& m_choice;
    TargetChoice m_before;
    Setting m_given; ///< By the options or the config.
};

} // namespace gridtune

#include "core/formats/target_change.hpp"

#include <fmt/format.h>

namespace gridtune {

void TargetChange::setTarget(const std::string& name)
{
    if (name.empty())
        return;
    if (const TargetKind& kind = kindOf({name}); &kind != &kindOf(m_choice))
        m_choice = withTarget(m_choice, kind);
    m_choice.target = name;
}

Result<> TargetChange::set(const Assignment& assignment)
{
    TargetChoice given{m_choice.target};
    if (auto assigned = assign(given, assignment); !assigned)
        return assigned;
    m_given = m_given.with(given.setting);
    m_choice.setting = m_choice.setting.with(given.setting);
    return {};
}

void TargetChange::takeOver(const TargetChoice& config)
{
    setTarget(config.target);
    // A config that leaves out an optional parameter means its initial value.
    for (const Parameter& parameter : kindOf(m_choice).parameters) {
        if (parameter.isOptional && !config.setting.empty())
            m_choice.setting.erase(parameter.name);
    }
    m_given = m_given.with(config.setting);
    m_choice.setting = m_choice.setting.with(config.setting);
}

/// Nobody wrote the value down: it was the default of the old target, and is not that of the new one.
bool TargetChange::isCarriedUnseen(const Parameter& parameter) const
{
    return !m_before.setting.find(parameter.name) && !m_given.find(parameter.name) &&
           valueOf(parameter, m_choice.setting) != parameter.initial;
}

/// A hash plainly has no depth, but one tree may lack what another has.
bool TargetChange::isDroppedUnseen(const Setting::Entry& entry) const
{
    const TargetKind& kind = kindOf(m_choice);
    if (m_given.find(entry.name))
        return false;
    if (const auto own = findParameter(kind.parameters, entry.name, kind.name))
        return valueOf(**own, m_choice.setting) != entry.value;
    const TargetKind& old = kindOf(m_before);
    return kind.structure == old.structure &&
           findParameter(old.parameters, entry.name, old.name).value()->initial != entry.value;
}

Warnings TargetChange::warnings() const
{
    const TargetKind& old = kindOf(m_before);
    const TargetKind& kind = kindOf(m_choice);
    if (&old == &kind)
        return {};
    Warnings warnings;
    for (const Parameter& parameter : kind.parameters) {
        if (isCarriedUnseen(parameter))
            warnings.push_back(fmt::format("{} stays {}, as it was for {}; the default of {} is {}",
                                           parameter.name, valueOf(parameter, m_choice.setting).text(),
                                           old.name, kind.name, parameter.initial.text()));
    }
    for (const Setting::Entry& entry : m_before.setting) {
        if (isDroppedUnseen(entry))
            warnings.push_back(fmt::format("{}={} was for {}, and does not carry over to {}", entry.name,
                                           entry.value.text(), old.name, kind.name));
    }
    return warnings;
}

} // namespace gridtune

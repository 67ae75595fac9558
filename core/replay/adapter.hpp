#pragma once

#include "core/replay/harness.hpp"
#include "core/scene/scene.hpp"
#include "core/targets/parameter.hpp"

namespace gridtune {

/// The user's own implementation, loaded and ready to replay a scene. Copies share the loaded code.
class Adapter {
public:
    /// Runs the code, to learn its parameters and what its structure can do. The current setting is the
    /// declared one, unless `given` or else the first line of the scene's recording has another value. A name
    /// in `given` that the adapter lacks is refused. A drop-in has its target's parameters, and starts from
    /// the scene's setting if that is for the same target.
    static Result<Adapter> load(const AdapterSource& source, const Scene& scene, const Setting& given = {},
                                const std::stop_token& stop = {});
    /// The same, with a harness that is open already.
    static Result<Adapter> of(std::shared_ptr<const Harness> harness, AdapterSource source,
                              const Scene& scene, const Setting& given = {},
                              const std::stop_token& stop = {});

    const AdapterSource& source() const { return m_source; }
    /// That of a built-in adapter or a drop-in, or of the file without its folder.
    const std::string& name() const { return m_name; }
    /// "Node.js 20.20.2"
    const std::string& runtime() const { return m_harness->declaration().runtime; }
    /// Those that it declares, and `upkeep` if it can remove. Most have the scale `Any`, and no range but
    /// their `sweep`.
    Parameters parameters() const { return m_parameters; }
    /// Complete.
    const Setting& current() const { return m_current; }
    /// What the user should know about how it was loaded.
    const Warnings& warnings() const { return m_warnings; }
    const OptionalCalls& calls() const { return m_calls; }
    /// A drop-in finds boxes that only touch. The user's own code need not.
    Touching touching() const { return m_source.dropIn ? Touching::Collides : Touching::IsApart; }
    const Harness& harness() const { return *m_harness; }

    /// The entry in its proper spelling. It refuses an unknown name, and a word in place of a number.
    Result<Setting::Entry> check(std::string_view name, const ParameterValue& value) const;
    /// `setting`, with each of the values that `check` accepts. `refuse` is told of the others.
    Setting withAccepted(Setting setting, const Setting& values,
                         const std::function<void(const Setting::Entry&, const Error&)>& refuse = {}) const;

private:
    Adapter(std::shared_ptr<const Harness> harness, AdapterSource source);

    Result<> take(const Setting& recorded, const Setting& given);
    Result<> learnCalls(const Bounds& world, const std::stop_token& stop);
    Result<> settleParameters(const Setting& given);

    std::shared_ptr<const Harness> m_harness;
    AdapterSource m_source;
    std::string m_name;
    std::vector<Parameter> m_parameters;
    Setting m_current;
    OptionalCalls m_calls;
    Warnings m_warnings;
};

} // namespace gridtune

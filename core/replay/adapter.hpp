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
    /// in `given` that the adapter lacks is refused.
    static Result<Adapter> load(const AdapterSource& source, const Scene& scene, const Setting& given = {},
                                const std::stop_token& stop = {});
    /// The same, with a harness that is open already.
    static Result<Adapter> of(std::shared_ptr<const Harness> harness, std::string name, const Scene& scene,
                              const Setting& given = {}, const std::stop_token& stop = {});

    /// That of a built-in adapter, or of the file without its folder.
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
    const Harness& harness() const { return *m_harness; }

    /// The entry in its proper spelling. It refuses an unknown name, and a word in place of a number.
    Result<Setting::Entry> check(std::string_view name, const ParameterValue& value) const;

private:
    Adapter(std::shared_ptr<const Harness> harness, std::string name);

    Result<> take(const Setting& recorded, const Setting& given);
    Result<> learnCalls(const Bounds& world, const std::stop_token& stop);
    Result<> settleParameters(const Setting& given);

    std::shared_ptr<const Harness> m_harness;
    std::string m_name;
    std::vector<Parameter> m_parameters;
    Setting m_current;
    OptionalCalls m_calls;
    Warnings m_warnings;
};

} // namespace gridtune

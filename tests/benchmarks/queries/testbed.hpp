#pragma once

#include "tests/benchmarks/queries/index.hpp"

#include <map>

namespace gridtune::benchmark::queries {

/// An index that is ready to be timed.
struct Runner {
    std::string_view library;
    const Setup* setup = nullptr;
    const Scene* scene = nullptr;
    Index* index = nullptr;
};

/// A scene, and the indexes over it. Each is built when it is first asked for, and kept for other queries.
class Testbed {
public:
    explicit Testbed(const Recipe& recipe) : m_scene(sceneOf(recipe)) {}

    Runner runnerFor(const Library& library, const Setup& setup)
    {
        std::unique_ptr<Index>& index = m_indexes[&setup];
        if (!index)
            index = setup.build(m_scene);
        return {library.name, &setup, &m_scene, index.get()};
    }

private:
    Scene m_scene;
    std::map<const Setup*, std::unique_ptr<Index>> m_indexes;
};

} // namespace gridtune::benchmark::queries

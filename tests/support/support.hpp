#pragma once

#include "core/scene/playback.hpp"
#include "core/targets/new_scene.hpp"
#include "core/targets/target_kind.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "tests/support/registry.hpp"

#include <QTemporaryDir>
#include <QTest>

template <>
inline char* QTest::toString(const std::string& t)
{
    return qstrdup(t.c_str());
}

template <>
inline char* QTest::toString(const gridtune::Setting& t)
{
    std::string text;
    for (const auto& [name, value] : t)
        text += name + '=' + value.text() + ' ';
    return qstrdup(text.c_str());
}

namespace gridtune::test {

/// In milliseconds. Long enough for a busy machine under sanitizers. Nothing is being timed.
inline constexpr int patience = 60'000;

/// A temporary folder.
class Folder {
public:
    std::string path(const std::string& name = {}) const;
    /// Returns the path.
    std::string write(const std::string& name, std::string_view bytes) const;
    /// Empty if there is no such file.
    std::string read(const std::string& name) const;
    QStringList names() const;

private:
    QTemporaryDir m_folder;
};

std::string readFile(const std::string& path);
/// Of a file in the source tree.
std::string sourcePath(const std::string& relative);

/// A scene file with these members, and a world of 100 by 100 unless they start with another.
std::string sceneJson(const std::string& members = {}, int version = 1);
/// The same in version 2, read. A mistake in it ends the test program.
SceneSnapshot sceneOf(const std::string& members = {});

/// What saving makes of a scene of version 1 that is otherwise as gridtune writes it.
std::string savedAgain(const std::string& version1);

/// `members`, after the one that makes a scene a cube of side 100.
std::string inCube(const std::string& members);

/// The nearest multiple of `step`, unless that is 0.
double onLattice(double value, double step);
/// Any of the six shapes, with its numbers on a lattice of `step` if that is not 0, to make ties.
Object randomObject(Random& random, double worldSide, double step);
/// The same with the three shapes of a 3D scene.
Object randomSolid(Random& random, double worldSide, double step);

template <class T>
std::string errorOf(const Result<T>& result)
{
    return result ? "no error" : result.error().message();
}

/// Empty if `text` holds `part`.
std::string lackOf(std::string_view text, std::string_view part);

#define VERIFY_CONTAINS(text, part) QCOMPARE(gridtune::test::lackOf(text, part), std::string())

} // namespace gridtune::test

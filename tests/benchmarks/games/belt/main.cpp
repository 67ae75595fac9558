// An asteroid belt in 3D. The rocks go into a new hierarchy in each frame, and the miners scan for them.
// tests/libraries/games/programs.js describes the arguments. A setting is LEAF_SIZE MEDIAN_BELOW.
#include "../../../../resources/recorders/gridtune_recorder.hpp"
#include "bvh.hpp"

#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>

namespace belt {
namespace {

struct Orbiter {
    Vector at;
    double radius;
    double turnCosine; ///< Of the angle by which it goes around the z axis in a frame.
    double turnSine;
    int scans = 0;

    void advance()
    {
        at = {at[0] * turnCosine - at[1] * turnSine, at[0] * turnSine + at[1] * turnCosine, at[2]};
    }

    bool touches(const Orbiter& other) const
    {
        const Vector gap{at[0] - other.at[0], at[1] - other.at[1], at[2] - other.at[2]};
        const double reach = radius + other.radius;
        return gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2] <= reach * reach;
    }
};

class Belt {
public:
    explicit Belt(unsigned seed, int leafSize = 2, int medianBelow = 4096)
        : m_random(seed),
          m_bvh(leafSize, medianBelow),
          m_rocks(scatter(4000, 2, 12)),
          m_miners(scatter(600, 30, 60))
    {
    }

    /// Plays one frame, and returns the number of hits.
    int play()
    {
        m_bvh.clear();
        for (Orbiter& rock : m_rocks) {
            rock.advance();
            m_bvh.add(&rock, Extent::around(rock.at, rock.radius));
        }
        m_bvh.build();
        int hits = 0;
        for (Orbiter& miner : m_miners) {
            miner.advance();
            m_bvh.search(Extent::around(miner.at, miner.radius), [&](Orbiter* rock) {
                if (miner.touches(*rock)) {
                    ++rock->scans;
                    ++hits;
                }
            });
        }
        return hits;
    }

    void record(gridtune::Recorder& recorder) const
    {
        int id = 0;
        for (const Orbiter& rock : m_rocks)
            recorder.passiveSphere(id++, rock.at[0], rock.at[1], rock.at[2], rock.radius, "rocks");
        for (const Orbiter& miner : m_miners)
            recorder.querySphere(miner.at[0], miner.at[1], miner.at[2], miner.radius, "scanners");
        recorder.endFrame();
    }

private:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }

    std::vector<Orbiter> scatter(std::size_t count, double leastRadius, double mostRadius)
    {
        std::vector<Orbiter> orbiters;
        while (orbiters.size() < count) {
            const double distance = between(1000, 1600);
            const double angle = between(0, 2 * std::acos(-1.0));
            const double turn = between(1, 4) / distance;
            const Vector at{distance * std::cos(angle), distance * std::sin(angle), between(-150, 150)};
            orbiters.push_back({at, between(leastRadius, mostRadius), std::cos(turn), std::sin(turn)});
        }
        return orbiters;
    }

    std::mt19937 m_random;
    Bvh<Orbiter*> m_bvh;
    std::vector<Orbiter> m_rocks;
    std::vector<Orbiter> m_miners;
};

bool record(Belt game, const std::string& path, int frames)
{
    gridtune::Recorder recorder(path);
    for (int frame = 0; frame < frames; ++frame) {
        game.play();
        game.record(recorder);
    }
    return recorder.close();
}

double cpuMilliseconds()
{
    return 1000 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void lap(Belt game, double duration)
{
    const int hits = game.play();
    const double start = cpuMilliseconds();
    int frames = 0;
    for (; cpuMilliseconds() - start < duration; ++frames)
        game.play();
    std::printf("lap %f %d\n", (cpuMilliseconds() - start) / frames, hits);
}

} // namespace
} // namespace belt

int main(int count, char** words)
{
    const std::vector<std::string> args(words + 1, words + count);
    const auto seed = static_cast<unsigned>(std::stoul(args.at(0)));
    if (args.at(1) == "record")
        return belt::record(belt::Belt(seed), args.at(2), std::stoi(args.at(3))) ? 0 : 1;
    for (std::size_t at = 2; at + 2 < args.size(); at += 3)
        belt::lap(belt::Belt(seed, std::stoi(args[at + 1]), std::stoi(args[at + 2])), std::stod(args[at]));
}

// A wall of rocks falls on a ship that fires straight up. The game plays itself, and prints the score.

#include "gridtune_config.hpp" // Exported from game.gridtune: the world, the setting and the layers.

#include <gridtune/grid.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using gridtune::Box2;
using gridtune::Id;

constexpr Id firstRock = 1; ///< After the ship.
constexpr int columns = 20;
constexpr int rows = 5;
constexpr float rockSide = 32;
constexpr Box2 world = gridtune_config::grid.world;
constexpr Box2 ship{{306, 440}, {366, 460}};
constexpr Box2 newShot{{334, 448}, {338, 452}};

/// A refused call changes nothing, so a game could log it and play on.
void check(gridtune::Status status)
{
    if (status != gridtune::Status::Ok) {
        std::fprintf(stderr, "gridtune: %s\n", gridtune::describe(status));
        std::exit(EXIT_FAILURE);
    }
}

void moveDown(Box2& box, float distance)
{
    box.min.y += distance;
    box.max.y += distance;
}

class Game {
public:
    Game()
    {
        check(m_grid.status());
        add(ship, gridtune_config::layerShip);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const float x = rockSide * static_cast<float>(column);
                const float y = rockSide * static_cast<float>(row);
                add({{x, y}, {x + rockSide, y + rockSide}}, gridtune_config::layerRocks);
            }
        }
    }

    bool isOver() const { return m_rocksShot + m_rocksCrashed + m_rocksPassed == columns * rows; }

    void playFrame(int frame)
    {
        if (frame % 10 == 0)
            m_shots.push_back(newShot);
        moveRocks();
        moveShots();
        shootRocks();
        crashRocks();
    }

    void printScore() const
    {
        const auto& settings = m_grid.settings();
        std::printf("max depth %d, cell limit %d\n", settings.maxDepth, settings.cellLimit);
        std::printf("%d rocks shot, %d crashed, %d passed\n", m_rocksShot, m_rocksCrashed, m_rocksPassed);
    }

private:
    void add(const Box2& box, gridtune::Layer layer)
    {
        check(m_grid.insert(static_cast<Id>(m_boxes.size()), box, layer));
        m_boxes.push_back(box);
    }

    void removeRock(Id rock, int& tally)
    {
        if (m_grid.contains(rock)) {
            check(m_grid.remove(rock));
            ++tally;
        }
    }

    void moveRocks()
    {
        for (Id rock = firstRock; rock < m_boxes.size(); ++rock) {
            moveDown(m_boxes[rock], 1);
            if (m_boxes[rock].min.y > world.max.y)
                removeRock(rock, m_rocksPassed);
        }
        check(m_grid.moveAll(m_boxes)); // It skips the ids that were removed.
    }

    void moveShots()
    {
        for (Box2& shot : m_shots)
            moveDown(shot, -8);
        std::erase_if(m_shots, [](const Box2& shot) { return shot.max.y < world.min.y; });
    }

    /// Shots are never stored. They only query the grid, all in one batch, and they pierce.
    void shootRocks()
    {
        check(m_grid.queryAll(m_shots, m_hits, gridtune_config::layerShots));
        for (const gridtune::Hit& hit : m_hits)
            removeRock(hit.id, m_rocksShot);
    }

    /// The rocks touch each other, but their layer collides only with the ship, whose id is the lowest.
    void crashRocks()
    {
        check(m_grid.findPairs(m_pairs));
        for (const gridtune::Pair& pair : m_pairs)
            removeRock(pair.b, m_rocksCrashed);
    }

    gridtune::Grid2 m_grid{gridtune_config::grid};
    std::vector<Box2> m_boxes; ///< By id.
    std::vector<Box2> m_shots;
    // Kept from frame to frame, so that the grid need not allocate.
    std::vector<gridtune::Hit> m_hits;
    std::vector<gridtune::Pair> m_pairs;
    int m_rocksShot = 0;
    int m_rocksCrashed = 0;
    int m_rocksPassed = 0;
};

} // namespace

int main()
{
    Game game;
    for (int frame = 0; !game.isOver(); ++frame)
        game.playFrame(frame);
    game.printScore();
}

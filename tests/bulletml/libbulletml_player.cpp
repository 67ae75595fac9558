// libbulletml parses and interprets. Moving the bullets is left to the game, so that is written out here.

#include "tests/bulletml/libbulletml_player.hpp"

#include "core/scene/bulletml/barrage.hpp"

// The next header needs this one before it.
#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <list>
#include <numbers>

namespace gridtune::test {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

double withinOneTurn(double degrees)
{
    return degrees - 360 * std::floor(degrees / 360);
}

struct Mover {
    Point at;
    double direction;
    double speed;
    Random random;
    Point drift{};
    bool isGone = false;
    std::vector<std::unique_ptr<BulletMLRunner>> runners{};
};

struct Game {
    Point player;
    double rank;
    int turn = 0;
    std::list<Mover> movers{}; ///< The gun, and then the bullets.
};

class Runner final : public BulletMLRunner {
public:
    /// `script` is a parser, or a state that it takes over.
    template <class Script>
    Runner(Script* script, Game& game, Mover& mover) : BulletMLRunner(script), m_game(game), m_mover(mover)
    {
    }

    int getTurn() override { return m_game.turn; }
    double getRank() override { return m_game.rank; }
    double getRand() override { return m_mover.random.between(0, 1); }
    double getDefaultSpeed() override { return 1; }
    double getBulletDirection() override { return m_mover.direction; }
    double getBulletSpeed() override { return m_mover.speed; }
    double getBulletSpeedX() override { return m_mover.drift.x; }
    double getBulletSpeedY() override { return m_mover.drift.y; }
    double getAimDirection() override
    {
        const Point offset = m_game.player - m_mover.at;
        return std::atan2(offset.x, -offset.y) / radiansPerDegree;
    }

    void doChangeDirection(double direction) override { m_mover.direction = withinOneTurn(direction); }
    void doChangeSpeed(double speed) override { m_mover.speed = speed; }
    void doAccelX(double speed) override { m_mover.drift.x = speed; }
    void doAccelY(double speed) override { m_mover.drift.y = speed; }
    void doVanish() override { m_mover.isGone = true; }

    /// The library runs on after a <vanish>, so what is fired then is gone from the start.
    void createSimpleBullet(double direction, double speed) override
    {
        m_game.movers.push_back(
            {m_mover.at, withinOneTurn(direction), speed, Random(m_mover.random.next()), {}, m_mover.isGone});
    }

    /// Each action gets a runner of its own, since one runner would take them in turn.
    void createBullet(BulletMLState* given, double direction, double speed) override
    {
        const std::unique_ptr<BulletMLState> state(given);
        createSimpleBullet(direction, speed);
        Mover& bullet = m_game.movers.back();
        for (BulletMLNode* action : state->getNode())
            bullet.runners.push_back(std::make_unique<Runner>(
                new BulletMLState(state->getBulletML(), {action}, state->getParameter()), m_game, bullet));
    }

private:
    Game& m_game;
    Mover& m_mover;
};

void playTurn(Game& game)
{
    // Those that are fired in this turn wait for the next.
    auto mover = game.movers.begin();
    for (std::size_t left = game.movers.size(); left > 0; --left, ++mover) {
        const double radians = mover->direction * radiansPerDegree;
        if (game.turn > 0)
            mover->at =
                mover->at + Point{std::sin(radians), -std::cos(radians)} * mover->speed + mover->drift;
        for (const auto& runner : mover->runners)
            runner->run();
    }
    ++game.turn;
}

} // namespace

std::vector<std::vector<Point>> playWithLibbulletml(const std::string& path, const Scene& scene, int frames)
{
    BulletMLParserTinyXML parser(path.c_str());
    parser.build();
    // The library turns a horizontal pattern so that left is down.
    const double turn = parser.isHorizontal() ? -90 : 0;
    const Emitter& emitter = scene.emitters.at(0);
    Game game{rotated(emitter.toward.value(), turn), emitter.rank};
    Mover& gun = game.movers.emplace_back(
        Mover{rotated(emitter.at, turn), withinOneTurn(emitter.direction + 90 + turn),
              emitter.program->needsMovingGun ? 1.0 : 0.0, bulletml::randomOfRun(emitter, scene.seed, 0)});
    gun.runners.push_back(std::make_unique<Runner>(&parser, game, gun));

    std::vector<std::vector<Point>> places(frames);
    for (std::vector<Point>& frame : places) {
        playTurn(game);
        game.movers.remove_if([&](const Mover& mover) { return mover.isGone && &mover != &gun; });
        if (gun.isGone)
            gun.runners.clear();
        for (auto bullet = std::next(game.movers.begin()); bullet != game.movers.end(); ++bullet)
            frame.push_back(rotated(bullet->at, -turn));
    }
    return places;
}

} // namespace gridtune::test

#include "core/scene/bulletml/interpreter.hpp"

#include <cmath>
#include <utility>

namespace gridtune::bulletml {
namespace {

/// The angle that is reached from `from` by turning the short way to `direction`.
double shortWay(double from, double direction)
{
    const double to = normalized(direction);
    return std::abs(to - from) < 180 ? to : to - std::copysign(360, to - from);
}

} // namespace

Interpreter::Interpreter(const Emitter& emitter, const Muzzle& muzzle, int frame, Budget& budget)
    : m_emitter(emitter), m_muzzle(muzzle), m_program(*emitter.program), m_frame(frame), m_budget(budget)
{
}

Actor Interpreter::newGun(Random random)
{
    const double speed = m_program.needsMovingGun ? defaultSpeed : 0;
    Actor gun(m_muzzle.at, PolarVelocity(m_emitter.direction + directionOfX, speed), random);
    assign(gun, m_program.tops, nullptr);
    return gun;
}

void Interpreter::run(Actor& actor)
{
    if (actor.wakesAt > m_frame)
        return;
    m_actor = &actor;
    for (Task& task : actor.tasks)
        run(task);
    std::erase_if(actor.tasks, [&](const Task& task) { return task.calls.empty(); });
    if (!actor.tasks.empty())
        actor.wakesAt = std::ranges::min_element(actor.tasks, {}, &Task::wakesAt)->wakesAt;
}

void Interpreter::run(Task& task)
{
    m_task = &task;
    // A task that only waits costs a step too, as a bullet may have any number of them.
    m_budget.spendSteps(1, task.calls.back().action->location);
    while (task.wakesAt <= m_frame && !task.calls.empty() && !m_actor->hasVanished && !m_budget.error())
        step();
}

void Interpreter::step()
{
    Call& call = m_task->calls.back();
    const std::vector<Command>& commands = call.action->commands;
    m_budget.spendSteps(1, call.action->location);
    if (call.roundsLeft > 0) {
        --call.roundsLeft;
        enter(std::get<Repeat>(commands[call.next - 1]).action);
    } else if (call.next < commands.size()) {
        std::visit([this](const auto& command) { execute(command); }, commands[call.next++]);
    } else {
        leaveIfDone();
    }
}

void Interpreter::execute(const Shoot& shoot)
{
    const Fire& fire = m_program.fires[shoot.fire.index];
    const BulletKind& kind = m_program.bullets[fire.bullet.index];
    const Parameters ofFire = parametersOf(shoot.fire, parameters());
    // Saved scenes depend on the order in which $rand is drawn here.
    if (fire.launch.speed)
        m_task->lastSpeed = speedOf(*fire.launch.speed, ofFire);
    if (fire.launch.direction)
        m_task->lastDirection = directionOf(*fire.launch.direction, ofFire);
    const Parameters ofBullet = parametersOf(fire.bullet, ofFire);
    if (!fire.launch.speed)
        m_task->lastSpeed = kind.launch.speed ? speedOf(*kind.launch.speed, ofBullet) : defaultSpeed;
    if (!fire.launch.direction)
        m_task->lastDirection = kind.launch.direction ? directionOf(*kind.launch.direction, ofBullet) : aim();

    m_budget.addBullet(fire.location);
    const PolarVelocity course(*m_task->lastDirection, *m_task->lastSpeed);
    assign(m_fired.emplace_back(m_actor->at, course, Random(m_actor->random.next())), kind.actions, ofBullet);
}

void Interpreter::execute(const Repeat& repeat)
{
    m_task->calls.back().roundsLeft = repeat.times ? static_cast<std::int64_t>(countOf(*repeat.times)) : 1;
}

void Interpreter::execute(const Wait& wait)
{
    m_task->wakesAt = m_frame + static_cast<std::int64_t>(countOf(wait.frames));
}

void Interpreter::execute(const Vanish& /*vanish*/)
{
    m_actor->hasVanished = true;
}

void Interpreter::execute(const Steer& steer)
{
    const double term = countOf(steer.term);
    for (const auto& [quantity, amount] : steer.goals)
        m_actor->begin({quantity, m_actor->course[quantity], goalOf(quantity, amount, term), term, m_frame});
}

void Interpreter::enter(const Use& action)
{
    Call call = newCall(action, parameters());
    // So an action that ends by calling itself takes no more room, however long it goes on.
    leaveIfDone();
    m_task->calls.push_back(std::move(call));
}

void Interpreter::leaveIfDone()
{
    if (!m_task->calls.back().isDone())
        return;
    m_budget.removeCalls(m_task->calls.back().weight());
    m_task->calls.pop_back();
}

Call Interpreter::newCall(const Use& action, const Parameters& around)
{
    Call call{&m_program.actions[action.index], parametersOf(action, around)};
    m_budget.addCalls(call.weight(), call.action->location);
    return call;
}

void Interpreter::assign(Actor& actor, std::span<const Use> actions, const Parameters& around)
{
    // The new actor's own random numbers go into the parameters of its actions.
    Actor* const running = std::exchange(m_actor, &actor);
    actor.tasks.resize(actions.size());
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const Call& call = actor.tasks[i].calls.emplace_back(newCall(actions[i], around));
        m_budget.spendSteps(1, call.action->location);
    }
    m_actor = running;
}

double Interpreter::valueOf(const Expression& expression, const Parameters& parameters)
{
    m_budget.spendSteps(expression.postfix.size(), expression.location);
    const auto values = parameters ? std::span<const double>(*parameters) : std::span<const double>();
    const Result<double> value = evaluate(expression, {values, m_emitter.rank, m_actor->random});
    if (!value)
        m_budget.reject(value.error());
    return value.value_or(0);
}

/// A number of frames or of rounds, which is whole and not negative.
double Interpreter::countOf(const Expression& expression)
{
    return std::max(0.0, std::floor(valueOf(expression, parameters())));
}

Parameters Interpreter::parametersOf(const Use& use, const Parameters& around)
{
    if (!use.parameters)
        return around;
    if (use.parameters->empty())
        return nullptr;
    std::vector<double> values;
    values.reserve(use.parameters->size());
    for (const Expression& expression : *use.parameters)
        values.push_back(valueOf(expression, around));
    return std::make_shared<const std::vector<double>>(std::move(values));
}

double Interpreter::aim() const
{
    const auto target = m_muzzle.aim ? m_muzzle.aim : m_emitter.toward;
    return directionOfX + (target ? degreesOf(*target - m_actor->at) : m_emitter.direction);
}

double Interpreter::directionOf(const Amount& amount, const Parameters& parameters)
{
    const double value = valueOf(amount.value, parameters);
    switch (amount.basis) {
    case Basis::Aim:
        return aim() + value;
    case Basis::Relative:
        return m_actor->course[Quantity::Direction] + value;
    case Basis::Sequence:
        return m_task->lastDirection ? normalized(*m_task->lastDirection + value) : aim();
    default:
        return value;
    }
}

double Interpreter::speedOf(const Amount& amount, const Parameters& parameters)
{
    const double value = valueOf(amount.value, parameters);
    switch (amount.basis) {
    case Basis::Relative:
        return m_actor->course[Quantity::Speed] + value;
    case Basis::Sequence:
        return m_task->lastSpeed ? *m_task->lastSpeed + value : defaultSpeed;
    default:
        return value;
    }
}

double Interpreter::goalOf(Quantity quantity, const Amount& amount, double term)
{
    const double now = m_actor->course[quantity];
    if (amount.basis == Basis::Sequence)
        return now + valueOf(amount.value, parameters()) * term;
    if (quantity == Quantity::Direction)
        return shortWay(now, directionOf(amount, parameters()));
    return valueOf(amount.value, parameters()) + (amount.basis == Basis::Relative ? now : 0);
}

} // namespace gridtune::bulletml

#include "core/replay/step_writer.hpp"

#include <utility>

namespace gridtune {
namespace {

void appendForObject(ReplayStep& step, Operation operation, std::uint32_t id)
{
    append(step, operation, std::array{static_cast<double>(id)});
}

} // namespace

ReplayStep StepWriter::changesFor(const Frame& frame)
{
    struct StoredBody {
        std::uint32_t id;
        const Body* body;
        bool isNew;
    };
    ++m_steps;
    std::vector<StoredBody> stored;
    for (const Body& body : frame.bodies) {
        if (!body.isStored())
            continue;
        const auto [entry, isUnseen] =
            m_idOfSlot.try_emplace(body.slot, static_cast<std::uint32_t>(m_objects.size()));
        if (isUnseen)
            m_objects.emplace_back();
        const int lastStep = std::exchange(m_objects[entry->second].lastStep, m_steps);
        stored.push_back({entry->second, &body, isUnseen || lastStep != m_steps - 1});
    }

    ReplayStep step;
    if (m_steps > 1 && m_updates)
        writeDepartures(step);
    else
        append(step, m_steps > 1 && m_calls.clear ? Operation::Clear : Operation::Create);
    for (const auto& [id, body, isNew] : stored)
        writeBody(step, id, *body, frame.dimensions(), isNew);
    if (m_calls.finish)
        append(step, Operation::Finish);
    return step;
}

ReplayStep StepWriter::stepFor(const PlannedFrame& planned)
{
    const Frame& frame = planned.frame;
    ReplayStep step = changesFor(frame);
    if (planned.findsPairs)
        append(step, Operation::Pairs);
    std::optional<Layer> areaLayer;
    for (const BodyIndex index : planned.queryingBodies) {
        if (const Body& body = frame.bodies[index]; body.isStored()) {
            appendForObject(step, Operation::QueryObject, m_idOfSlot.at(body.slot));
        } else {
            appendLayer(step, body.layer, areaLayer);
            append(step, Operation::QueryArea, operandsOf(body, frame.dimensions()));
        }
    }
    step.insert(step.end(), planned.queryOperations.begin(), planned.queryOperations.end());
    return step;
}

std::vector<std::optional<BodyIndex>> StepWriter::bodyOfEachId(const Frame& frame) const
{
    std::vector<std::optional<BodyIndex>> bodies(m_objects.size());
    for (BodyIndex index = 0; index < frame.bodies.size(); ++index) {
        if (frame.bodies[index].isStored())
            bodies[m_idOfSlot.at(frame.bodies[index].slot)] = index;
    }
    return bodies;
}

void StepWriter::writeDepartures(ReplayStep& step) const
{
    for (std::uint32_t id = 0; id < m_objects.size(); ++id) {
        if (m_objects[id].lastStep == m_steps - 1)
            appendForObject(step, Operation::Remove, id);
    }
}

void StepWriter::writeBody(ReplayStep& step, std::uint32_t id, const Body& body, int dimensions, bool isNew)
{
    // An object keeps its layer, so one that changes it leaves and comes back.
    const bool changesLayer = std::exchange(m_objects[id].layer, body.layer) != body.layer && !isNew;
    if (changesLayer && m_updates)
        appendForObject(step, Operation::Remove, id);
    isNew = isNew || changesLayer;
    const ShapeOperands shape = operandsOf(body, dimensions);
    const bool hasMoved = std::exchange(m_objects[id].shape, shape) != shape && !isNew;
    const bool usesMove = m_updates && hasMoved && m_calls.move;
    if (isNew)
        append(step, Operation::NewObject,
               std::array{static_cast<double>(id), static_cast<double>(body.layer)});
    else if (m_updates && hasMoved && !usesMove)
        appendForObject(step, Operation::Remove, id);
    if (isNew || hasMoved) {
        appendForObject(step, Operation::Place, id);
        step.insert(step.end(), shape.begin(), shape.end());
    }
    if (isNew || hasMoved || !m_updates)
        appendForObject(step, usesMove ? Operation::Move : Operation::Insert, id);
}

} // namespace gridtune

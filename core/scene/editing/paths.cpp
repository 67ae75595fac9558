#include "core/scene/editing/paths.hpp"

namespace gridtune {

std::vector<Point> routeOf(const Object& object)
{
    const auto* path = std::get_if<Path>(&object.guidance);
    if (!path)
        return {};
    std::vector route{object.at};
    for (const Point& waypoint : path->waypoints)
        route.push_back(object.at + waypoint);
    if (path->mode == PathMode::Loop && path->waypoints.size() > 1)
        route.push_back(object.at);
    return route;
}

std::vector<Handle> pathHandlesOf(const Object& object, double shortestLeg)
{
    const std::vector<Point> route = routeOf(object);
    if (route.empty())
        return {};
    std::vector<Handle> handles{{Handle::Role::PathStart, 0, object.at}};
    for (std::size_t i = 0; i < std::get<Path>(object.guidance).waypoints.size(); ++i)
        handles.push_back({Handle::Role::Waypoint, i, route[i + 1]});
    for (std::size_t leg = 0; leg + 1 < route.size(); ++leg) {
        if (lengthOf(route[leg + 1] - route[leg]) >= shortestLeg)
            handles.push_back({Handle::Role::NewWaypoint, leg, (route[leg] + route[leg + 1]) * 0.5});
    }
    return handles;
}

Object rerouted(Object object, const Handle& handle, Point to)
{
    std::vector<Point>& waypoints = std::get<Path>(object.guidance).waypoints;
    if (handle.role == Handle::Role::Waypoint) {
        waypoints[handle.index] = to - object.at;
    } else if (handle.role == Handle::Role::NewWaypoint) {
        waypoints.insert(waypoints.begin() + static_cast<std::ptrdiff_t>(handle.index), to - object.at);
    } else {
        for (Point& waypoint : waypoints)
            waypoint = waypoint + object.at - to;
        object.at = to;
    }
    return object;
}

void setWaypoints(Object& object, std::vector<Point> waypoints)
{
    auto* path = std::get_if<Path>(&object.guidance);
    if (path && waypoints.empty()) {
        object.guidance = {};
    } else if (path) {
        path->waypoints = std::move(waypoints);
    } else if (!waypoints.empty()) {
        object.guidance = Path{std::move(waypoints)};
        object.velocity = {};
    }
}

Object withoutWaypoint(Object object, std::size_t index)
{
    std::vector<Point> waypoints = std::get<Path>(object.guidance).waypoints;
    waypoints.erase(waypoints.begin() + static_cast<std::ptrdiff_t>(index));
    setWaypoints(object, std::move(waypoints));
    return object;
}

} // namespace gridtune

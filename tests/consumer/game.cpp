#include <gridtune/grid.hpp>

#include <cstdio>

int main()
{
    using gridtune::Status;
    gridtune::Grid2 grid({.world = {{0, 0}, {1334, 750}}, .maxDepth = 10, .cellLimit = 128});
    std::vector<gridtune::Pair> pairs;

    Status status = grid.insert(7, {{10, 10}, {14, 14}});
    if (status == Status::Ok)
        status = grid.insert(3, {{50, 10}, {54, 14}});
    if (status == Status::Ok)
        status = grid.move(3, {{14, 10}, {18, 14}});
    if (status == Status::Ok)
        status = grid.findPairs(pairs);

    std::puts(gridtune::describe(status));
    return pairs == std::vector<gridtune::Pair>{{3, 7}} ? 0 : 1;
}

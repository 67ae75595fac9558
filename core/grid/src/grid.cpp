// Floating point and Fixed are compiled apart, so a game links only its own kind.

#include "grid_inspection.hpp"
#include "grid_members.hpp"
#include "grid_queries.hpp"
#include "grid_searches.hpp"

namespace gridtune {

template class Grid<2, float>;
template class Grid<3, float>;
template class Grid<2, double>;
template class Grid<3, double>;

} // namespace gridtune

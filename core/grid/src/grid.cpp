#include "grid_members.hpp"
#include "grid_queries.hpp"

namespace gridtune {

template class Grid<2, float>;
template class Grid<3, float>;
template class Grid<2, double>;
template class Grid<3, double>;

} // namespace gridtune

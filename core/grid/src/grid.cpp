#include "grid_members.hpp"

namespace gridtune {

template class Grid<2, float>;
template class Grid<3, float>;
template class Grid<2, double>;
template class Grid<3, double>;

template struct detail::QueryTests<2, float>;
template struct detail::QueryTests<3, float>;

} // namespace gridtune

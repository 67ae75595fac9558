#include "grid_members.hpp"

namespace gridtune {

template class Grid<2, Fixed>;
template class Grid<3, Fixed>;

template struct detail::QueryTests<2, Fixed>;
template struct detail::QueryTests<3, Fixed>;

} // namespace gridtune

#include "grid_inspection.hpp"
#include "grid_members.hpp"
#include "grid_queries.hpp"
#include "grid_searches.hpp"

namespace gridtune {

template class Grid<2, Fixed>;
template class Grid<3, Fixed>;

} // namespace gridtune

add_library(gridtune_grid STATIC
    src/grid.cpp
    src/grid_fixed.cpp
    src/orientation.cpp
    src/status.cpp
)
add_library(gridtune::grid ALIAS gridtune_grid)
target_include_directories(gridtune_grid PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(gridtune_grid PROPERTIES POSITION_INDEPENDENT_CODE ON)
gridtune_configure(gridtune_grid)

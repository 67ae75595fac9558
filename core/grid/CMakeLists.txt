add_library(gridtune_grid STATIC
    src/box_search.cpp
    src/dop_shape.cpp
    src/fit_hull.cpp
    src/fit_oriented_box.cpp
    src/fit_slabs.cpp
    src/fit_sphere.cpp
    src/grid.cpp
    src/grid_fixed.cpp
    src/hull_overlap.cpp
    src/least_rectangle.cpp
    src/measure.cpp
    src/minimal_sphere.cpp
    src/orientation.cpp
    src/oriented_box_overlap.cpp
    src/status.cpp
)
add_library(gridtune::grid ALIAS gridtune_grid)
target_include_directories(gridtune_grid PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(gridtune_grid PROPERTIES POSITION_INDEPENDENT_CODE ON)
gridtune_configure(gridtune_grid)
# Unlike clang, g++ leaves the search's short loops rolled, which costs a frame about 5%.
set_source_files_properties(src/grid.cpp src/grid_fixed.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-funroll-loops>)

add_library(gridtune_grid STATIC
    src/grid.cpp
    src/grid_fixed.cpp
    src/status.cpp
    src/volumes/box_search.cpp
    src/volumes/dop_shape.cpp
    src/volumes/fit_hull.cpp
    src/volumes/fit_oriented_box.cpp
    src/volumes/fit_slabs.cpp
    src/volumes/fit_sphere.cpp
    src/volumes/hull_overlap.cpp
    src/volumes/least_rectangle.cpp
    src/volumes/measure.cpp
    src/volumes/minimal_sphere.cpp
    src/volumes/orientation.cpp
    src/volumes/oriented_box_overlap.cpp
)
add_library(gridtune::grid ALIAS gridtune_grid)
target_include_directories(gridtune_grid
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(gridtune_grid PROPERTIES POSITION_INDEPENDENT_CODE ON)
gridtune_configure(gridtune_grid)
if(NOT PROJECT_IS_TOP_LEVEL)
    # As when the library is installed, a game's own warnings pass over these headers.
    set_target_properties(gridtune_grid PROPERTIES SYSTEM ON)
endif()
# Unlike clang, g++ leaves the search's short loops rolled, which costs a frame about 5%.
set_source_files_properties(src/grid.cpp src/grid_fixed.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-funroll-loops>)

if(GRIDTUNE_INSTALL)
    include(CMakePackageConfigHelpers)
    include(GNUInstallDirs)
    set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridtune)
    set_target_properties(gridtune_grid PROPERTIES EXPORT_NAME grid)
    write_basic_package_version_file(gridtuneConfigVersion.cmake COMPATIBILITY SameMajorVersion)

    install(TARGETS gridtune_grid EXPORT gridtune INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ TYPE INCLUDE)
    # The library has no dependencies to find, so its exported target is the whole config.
    install(EXPORT gridtune NAMESPACE gridtune:: FILE gridtuneConfig.cmake DESTINATION ${package_dir})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridtuneConfigVersion.cmake DESTINATION ${package_dir})
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gridtune RENAME copyright)
endif()

# The target exists only where the peers are installed. CMake looks again for whatever it did not find,
# so a tree that was configured before they were there needs only to be configured again.
find_library(BOX2D_LIBRARY box2d)
find_library(BULLET_COLLISION_LIBRARY BulletCollision)
find_library(BULLET_MATH_LIBRARY LinearMath)
find_library(CHIPMUNK_LIBRARY chipmunk)
find_path(BULLET_HEADERS btBulletCollisionCommon.h PATH_SUFFIXES bullet)
find_path(CGAL_HEADERS CGAL/box_intersection_d.h)
set(libraries ${BOX2D_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} ${CHIPMUNK_LIBRARY})
set(headers ${BULLET_HEADERS} ${CGAL_HEADERS})
if("${libraries};${headers}" MATCHES "-NOTFOUND")
    message(STATUS "Leaving out the peers benchmark, which needs Box2D, Bullet, CGAL and Chipmunk")
    return()
endif()

# A second copy of the grid. Its symbols are hidden in a shared library, so that they do not meet the first's.
add_library(grid_without_avx2 SHARED
    grid_without_avx2.cpp
    ${PROJECT_SOURCE_DIR}/core/grid/src/grid.cpp
    ${PROJECT_SOURCE_DIR}/core/grid/src/status.cpp
)
gridtune_configure(grid_without_avx2)
set_target_properties(grid_without_avx2 PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(grid_without_avx2 PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/grid/include)
target_compile_definitions(grid_without_avx2 PRIVATE GRIDTUNE_NO_AVX2)
target_compile_options(grid_without_avx2 PRIVATE $<$<CXX_COMPILER_ID:GNU>:-funroll-loops>) # As the first has.

add_executable(peers
    boost_rtree.cpp
    box2d_tree.cpp
    bullet_tree.cpp
    cgal_boxes.cpp
    chipmunk_hash.cpp
    clip.cpp
    contests.cpp
    gridtune_grid.cpp
    heap.cpp
    main.cpp
    plan.cpp
    race.cpp
    report.cpp
    tuning.cpp
    uniform_grid.cpp
    variants.cpp
    ../simulation.cpp
    # Not gridtune_scene, all of which would be built again after each change to the grid's headers.
    ${PROJECT_SOURCE_DIR}/core/scene/space.cpp
)
gridtune_configure(peers)
set_target_properties(peers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
target_include_directories(peers PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(peers SYSTEM PRIVATE ${headers})
target_link_libraries(peers PRIVATE gridtune::grid grid_without_avx2 gridtune_base Boost::headers CLI11::CLI11 ${libraries})
target_compile_definitions(peers PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
add_dependencies(benchmarks peers)

# This needs what the peers benchmark found, and nanoflann.
find_path(NANOFLANN_HEADERS nanoflann.hpp)
if(NOT TARGET peers OR NOT NANOFLANN_HEADERS)
    message(STATUS "Leaving out the queries benchmark, which needs Box2D, Bullet, CGAL, Chipmunk and nanoflann")
    return()
endif()

add_executable(queries
    answers.cpp
    boost_index.cpp
    box2d_index.cpp
    bullet_index.cpp
    cgal_index.cpp
    chipmunk_index.cpp
    contest.cpp
    gridtune_index.cpp
    main.cpp
    nanoflann_index.cpp
    scene.cpp
    tables.cpp
    timing.cpp
    ../peers/heap.cpp
)
gridtune_configure(queries)
set_target_properties(queries PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
target_include_directories(queries PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(queries SYSTEM PRIVATE ${BULLET_HEADERS} ${CGAL_HEADERS} ${NANOFLANN_HEADERS})
target_link_libraries(queries PRIVATE gridtune::grid gridtune_base Boost::headers CLI11::CLI11
    ${BOX2D_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} ${CHIPMUNK_LIBRARY})
target_compile_definitions(queries PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
# A false alarm in g++ 12, where Boost sorts a node of under 16 entries.
set_source_files_properties(boost_index.cpp PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
add_dependencies(benchmarks queries)

add_library(gridtune_boost_geometry INTERFACE)
target_link_libraries(gridtune_boost_geometry INTERFACE Boost::headers)
# Boost's rescaling to integers moves points, which changes the answer for shapes that just touch.
target_compile_definitions(gridtune_boost_geometry INTERFACE
    BOOST_GEOMETRY_NO_ROBUSTNESS BOOST_ALLOW_DEPRECATED_HEADERS)
if(Boost_VERSION VERSION_LESS 1.81)
    # It would use std::unary_function, which libc++ no longer has.
    target_compile_definitions(gridtune_boost_geometry INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)
endif()

gridtune_library(gridtune_reference boost_reference.cpp tunnelling.cpp validation.cpp)
target_link_libraries(gridtune_reference PUBLIC gridtune_scene PRIVATE gridtune_boost_geometry)
if(NOT MSVC)
    # Unoptimised, Boost.Geometry is too slow to use even in a debug build.
    set_source_files_properties(boost_reference.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

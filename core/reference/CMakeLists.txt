gridtune_library(gridtune_reference boost_judge.cpp validation.cpp)
target_link_libraries(gridtune_reference PUBLIC gridtune_scene PRIVATE Boost::headers)

# Boost's rescaling to integers moves points, which changes the answer for shapes that just touch.
target_compile_definitions(gridtune_reference PRIVATE BOOST_GEOMETRY_NO_ROBUSTNESS BOOST_ALLOW_DEPRECATED_HEADERS)
if(NOT MSVC)
    # Unoptimised, Boost.Geometry is too slow to use even in a debug build.
    set_source_files_properties(boost_judge.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

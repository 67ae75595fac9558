gridtune_library(gridtune_test_patterns patterns.cpp)
target_link_libraries(gridtune_test_patterns PUBLIC gridtune_test_support)

foreach(name bulletml_elements bulletml_emitter bulletml_refusals)
    gridtune_test(${name} gridtune_test_patterns)
endforeach()

find_library(LIBBULLETML bulletml)
if(LIBBULLETML)
    gridtune_test(bulletml_differential gridtune_test_patterns ${LIBBULLETML})
    target_sources(bulletml_differential PRIVATE libbulletml_player.cpp random_pattern.cpp)
    set_tests_properties(bulletml_differential PROPERTIES
        ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt")
else()
    message(STATUS "libbulletml-dev is not installed, so BulletML is not compared with it")
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)
# Qt would define these anew in each folder, and then the folders could not share a precompiled header.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB
    QT_TESTCASE_BUILDDIR="${CMAKE_CURRENT_BINARY_DIR}" QT_TESTCASE_SOURCEDIR="${CMAKE_CURRENT_SOURCE_DIR}")

gridtune_library(gridtune_test_support support/real_library.cpp support/support.cpp)
target_link_libraries(gridtune_test_support PUBLIC gridtune_formats gridtune_tuning Qt6::Test)
target_compile_definitions(gridtune_test_support PUBLIC GRIDTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gridtune_precompile(gridtune_test_support <QTest>)

gridtune_library(gridtune_test_editor support/editor.cpp)
target_link_libraries(gridtune_test_editor PUBLIC gridtune_test_support gridtune_ui)
gridtune_precompile(gridtune_test_editor <QMainWindow> <QTest>)

gridtune_library(gridtune_test_boost support/boost_shapes.cpp)
target_link_libraries(gridtune_test_boost PUBLIC gridtune::grid PRIVATE Boost::headers)
target_compile_definitions(gridtune_test_boost PRIVATE BOOST_GEOMETRY_NO_ROBUSTNESS BOOST_ALLOW_DEPRECATED_HEADERS)

# gridtune_test(core/grid [LIBRARY...]) builds core/grid_test.cpp as the test core_grid.
function(gridtune_test path)
    string(REPLACE "/" "_" name ${path})
    add_executable(${name} ${path}_test.cpp)
    gridtune_configure(${name})
    target_link_libraries(${name} PRIVATE gridtune_test_support ${ARGN})
    # What <QTest> holds depends on the modules of Qt that are linked.
    if(gridtune_test_editor IN_LIST ARGN)
        target_precompile_headers(${name} REUSE_FROM gridtune_test_editor)
    elseif(NOT ARGN MATCHES "Qt6::")
        target_precompile_headers(${name} REUSE_FROM gridtune_test_support)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support/leaks.txt")
endfunction()

gridtune_test(core/contact)
gridtune_test(core/convex gridtune_test_boost)
gridtune_test(core/editing)
gridtune_test(core/explanation gridtune_teaching)
gridtune_test(core/export)
gridtune_test(core/fit gridtune_test_boost)
gridtune_test(core/fixed)
gridtune_test(core/grid_calls)
gridtune_test(core/grid_crowds)
gridtune_test(core/grid_fixed)
gridtune_test(core/grid_kernels)
gridtune_test(core/grid_properties)
gridtune_test(core/lesson_file gridtune_teaching)
gridtune_test(core/load)
gridtune_test(core/object_changes)
gridtune_test(core/output_file)
gridtune_test(core/pipeline)
gridtune_test(core/playback)
gridtune_test(core/point_file)
gridtune_test(core/recording)
gridtune_test(core/reference gridtune_reference)
gridtune_test(core/scene_file)
gridtune_test(core/space gridtune_reference)
gridtune_test(core/stopping gridtune_reference)
gridtune_test(core/targets gridtune_reference)
gridtune_test(core/text)
gridtune_test(core/tuning)
gridtune_test(core/volume_stage)
gridtune_test(core/volumes Boost::headers)
target_compile_definitions(core_volumes PRIVATE BOOST_GEOMETRY_NO_ROBUSTNESS BOOST_ALLOW_DEPRECATED_HEADERS)

# The same crowds through the portable kernel. A grid compiled into the program hides the library's.
add_executable(core_grid_portable core/grid_crowds_test.cpp ../core/grid/src/grid.cpp ../core/grid/src/grid_fixed.cpp)
gridtune_configure(core_grid_portable)
target_compile_definitions(core_grid_portable PRIVATE GRIDTUNE_NO_AVX2)
target_link_libraries(core_grid_portable PRIVATE gridtune_test_support)
add_test(NAME core_grid_portable COMMAND core_grid_portable)

gridtune_test(cli/commands)
gridtune_test(cli/render Qt6::Gui)
gridtune_test(cli/tune)
foreach(name commands render tune)
    target_compile_definitions(cli_${name} PRIVATE GRIDTUNE_PROGRAM="$<TARGET_FILE:gridtune>")
    add_dependencies(cli_${name} gridtune)
endforeach()
gridtune_test(cli/setup)

gridtune_test(ui/crowd gridtune_test_editor)
gridtune_test(ui/files gridtune_test_editor)
gridtune_test(ui/import gridtune_test_editor)
gridtune_test(ui/lessons gridtune_test_editor)
gridtune_test(ui/models gridtune_test_editor)
gridtune_test(ui/panels gridtune_test_editor)
gridtune_test(ui/recovery gridtune_test_editor)
gridtune_test(ui/reloading gridtune_test_editor)
gridtune_test(ui/saving gridtune_test_editor)
gridtune_test(ui/slides gridtune_test_editor)
gridtune_test(ui/space gridtune_test_editor)
gridtune_test(ui/tools gridtune_test_editor)
gridtune_test(ui/tuning gridtune_test_editor)
gridtune_test(ui/walkthrough gridtune_test_editor)
gridtune_test(ui/why gridtune_test_editor)

add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
add_subdirectory(bulletml)
add_subdirectory(determinism)
add_subdirectory(fuzz)
add_subdirectory(recorders)

# A game that adds the project as a subdirectory, on a machine without Qt or Boost.
add_test(NAME consumer COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/consumer
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} --no-warn-unused-cli
        -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
    --test-command game)
# Listed here as well, so that the linters know how it is compiled.
add_library(consumer_source OBJECT EXCLUDE_FROM_ALL consumer/game.cpp)
target_link_libraries(consumer_source PRIVATE gridtune::grid)

# Linking two types of one name is undefined and goes unreported. Compiled together, they are an error.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/app/*.hpp ${PROJECT_SOURCE_DIR}/core/*.hpp ${PROJECT_SOURCE_DIR}/ui/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(GENERATE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE gridtune_ui)
set_target_properties(all_headers PROPERTIES AUTOMOC OFF)

find_package(Qt6 REQUIRED COMPONENTS Test)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(REGEX MATCHALL "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")

# The tests' own code compiles much sooner with less optimisation, and what it tests is compiled elsewhere.
function(gridtune_test_code target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-Og>)
endfunction()

gridtune_library(gridtune_test_support support/real_library.cpp support/registry.cpp support/support.cpp)
target_link_libraries(gridtune_test_support PUBLIC gridtune_formats gridtune_tuning Qt6::Test)
target_compile_definitions(gridtune_test_support PUBLIC GRIDTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gridtune_test_code(gridtune_test_support)

gridtune_library(gridtune_test_editor support/editor.cpp)
target_link_libraries(gridtune_test_editor PUBLIC gridtune_test_support gridtune_ui)
gridtune_test_code(gridtune_test_editor)

# A program of many tests. Each test has a namespace of its own, so any of them can be compiled together.
function(gridtune_test_program program)
    add_executable(${program} ${ARGN})
    gridtune_configure(${program})
    gridtune_test_code(${program})
    # g++ takes a file that is compiled with others for a header, whose types should have linkage.
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_link_libraries(${program} PRIVATE gridtune_test_support)
    set_target_properties(${program} PROPERTIES AUTOMOC ON UNITY_BUILD ${GRIDTUNE_UNITY} UNITY_BUILD_BATCH_SIZE 12)
endfunction()

set(test_environment QT_QPA_PLATFORM=offscreen LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)

# gridtune_tests(core_tests core/text) adds core/text_test.cpp to that program, as the test core_text.
function(gridtune_tests program)
    foreach(path IN LISTS ARGN)
        string(REGEX REPLACE "^(bulletml|package|recorders)/" "" name ${path})
        string(REPLACE "/" "_" name ${name})
        target_sources(${program} PRIVATE ${path}_test.cpp)
        add_test(NAME ${name} COMMAND ${program} ${path})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${test_environment}")
    endforeach()
endfunction()

gridtune_test_program(core_tests support/core_main.cpp)
target_link_libraries(core_tests PRIVATE gridtune_teaching)
gridtune_test_program(editor_tests support/editor_main.cpp)
target_link_libraries(editor_tests PRIVATE gridtune_test_editor)

# Between them, these start every thread that gridtune has. ThreadSanitizer runs no others.
gridtune_tests(core_tests core/grid_calls core/grid_roots core/stopping core/tuning replay/safety)
gridtune_tests(editor_tests ui/crowd ui/figures ui/import ui/monkey ui/recovery ui/reloading ui/slides ui/tuning ui/why)
gridtune_tests(editor_tests ui/code_safety ui/explain_queries)
add_library(clone_by_fork OBJECT EXCLUDE_FROM_ALL support/clone_by_fork.cpp)
gridtune_configure(clone_by_fork)
if(sanitizers MATCHES "thread")
    target_link_libraries(core_tests PRIVATE clone_by_fork)
    target_link_libraries(editor_tests PRIVATE clone_by_fork)
    set_target_properties(gridtune PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

gridtune_tests(core_tests
    core/chasing
    core/contact
    core/convex
    core/editing
    core/link_editing
    core/engine_logs
    core/explanation
    core/query_explanation
    core/export
    core/drop_in_export
    core/fit
    core/fixed
    core/fixed_scene
    core/grid_contacts
    core/grid_crowds
    core/grid_fixed
    core/grid_kernels
    core/grid_movers
    core/grid_overlap
    core/grid_properties
    core/grid_search
    core/grid_search_edges
    core/joint_tuning
    core/lesson_file
    core/load
    core/load_setting
    core/motion
    core/motion_file
    core/object_changes
    core/output_file
    core/pipeline
    core/playback
    core/point_file
    core/query_reference
    core/query_rows
    core/recommendation
    core/recording
    core/reference
    core/row_clocks
    core/scene_file
    core/space
    core/strays
    core/swept
    core/target_results
    core/targets
    core/text
    core/tiled_map
    core/tunnelling
    core/unknown_keys
    core/volume_stage
    core/volumes
    replay/adapter_cost
    replay/drop_in_tuning
    replay/printed_errors
    replay/compiled_adapters
    replay/result_file
    replay/script_adapters
    replay/script_harnesses
    replay/steps
)
target_sources(core_tests PRIVATE support/boost_shapes.cpp)
target_link_libraries(core_tests PRIVATE gridtune_boost_geometry)
# In a debug build, a pragma in fmt 12 breaks the intrinsics that g++ reads after it. And few files should
# pay for Boost.Geometry.
set_source_files_properties(core/grid_kernels_test.cpp core/volumes_test.cpp support/boost_shapes.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

gridtune_tests(core_tests bulletml/bulletml_elements bulletml/bulletml_emitter bulletml/bulletml_refusals)
target_sources(core_tests PRIVATE bulletml/patterns.cpp)
find_library(libbulletml bulletml NO_CACHE)
if(libbulletml)
    gridtune_tests(core_tests bulletml/bulletml_differential)
    target_sources(core_tests PRIVATE bulletml/libbulletml_player.cpp bulletml/random_pattern.cpp)
    target_link_libraries(core_tests PRIVATE ${libbulletml})
else()
    message(STATUS "libbulletml-dev is not installed, so BulletML is not compared with it")
endif()

gridtune_tests(core_tests dropins/scenarios)
target_sources(core_tests PRIVATE dropins/episodes.cpp dropins/refusals.cpp dropins/script.cpp)

gridtune_tests(editor_tests
    manual/links
    manual/shortcuts
    manual/window
    ui/access
    ui/adapter_dialog
    ui/canvas
    ui/conventions
    ui/export_dialog
    ui/export_drop_in
    ui/files
    ui/lessons
    ui/maps
    ui/memory
    ui/models
    ui/other_scenes
    ui/panels
    ui/parameters
    ui/saving
    ui/space
    ui/swept
    ui/time_code
    ui/motion_tools
    ui/query_tool
    ui/tools
    ui/walkthrough
)
target_sources(editor_tests PRIVATE manual/markdown.cpp)
# ui/memory makes operator new fail.
target_link_options(editor_tests PRIVATE LINKER:--wrap=_Znwm)
foreach(scale 1.5 2)
    add_test(NAME ui_conventions_at_${scale} COMMAND editor_tests ui/conventions theCanvasAndTheIconsAreSharp)
    set_tests_properties(ui_conventions_at_${scale} PROPERTIES ENVIRONMENT "${test_environment};QT_SCALE_FACTOR=${scale}")
endforeach()
# Its sweeps are the longest, and they give way to any other test that wants the cores.
set_tests_properties(ui_lessons PROPERTIES RUN_SERIAL ON)

# These start other programs: gridtune, the scripts, and the recorders' runtimes.
gridtune_test_program(program_tests support/editor_main.cpp manual/desk.cpp manual/markdown.cpp recorders/script.cpp)
gridtune_tests(program_tests
    cli/adapter
    cli/commands
    cli/drop_in
    cli/includes
    cli/outputs
    cli/parameters
    cli/render
    cli/setup
    cli/tune
    cli/tune_adapter
    cli/tune_scenes
    manual/mentions
    recorders/recorder_frames
    recorders/recorder_ids
    recorders/recorder_languages
    recorders/recorder_quadtrees
    replay/interrupts
)
target_link_libraries(program_tests PRIVATE gridtune_teaching Qt6::Widgets)
target_compile_definitions(program_tests PRIVATE
    GRIDTUNE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    GRIDTUNE_COMPILER="${CMAKE_CXX_COMPILER}"
    GRIDTUNE_LIBRARY="-I'${PROJECT_SOURCE_DIR}/core/grid/include' '$<TARGET_FILE:gridtune_grid>'"
    GRIDTUNE_PROGRAM="$<TARGET_FILE:gridtune>")
add_dependencies(program_tests gridtune)

# The same tests through the 128-bit kernel. A grid compiled into the program hides the library's.
add_library(simd128_grid OBJECT ../core/grid/src/grid.cpp ../core/grid/src/grid_fixed.cpp)
gridtune_configure(simd128_grid)
target_include_directories(simd128_grid PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(simd128_grid PUBLIC GRIDTUNE_NO_AVX2)
target_link_libraries(simd128_grid PRIVATE gridtune::grid)
gridtune_test_program(simd128_tests support/core_main.cpp)
target_link_libraries(simd128_tests PRIVATE simd128_grid)
foreach(name grid_crowds grid_overlap grid_search)
    target_sources(simd128_tests PRIVATE core/${name}_test.cpp)
    add_test(NAME core_${name}_simd128 COMMAND simd128_tests core/${name})
endforeach()

add_subdirectory(fuzz)

# The rest build programs of their own, tune whole examples or only compile, so sanitizers would add little.
if(sanitizers)
    return()
endif()

gridtune_tests(program_tests manual/blocks package/consumer package/installed)
target_sources(program_tests PRIVATE package/projects.cpp)
target_include_directories(program_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/package)
add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
add_subdirectory(determinism)
add_subdirectory(package)

add_library(installed_headers OBJECT core/installed_headers.cpp)
gridtune_configure(installed_headers)
target_link_libraries(installed_headers PRIVATE gridtune::grid)

# Listed here so that the linters know how it is compiled.
add_library(recorded_game_source OBJECT EXCLUDE_FROM_ALL recorders/games/game.cpp)
target_include_directories(recorded_game_source PRIVATE ${PROJECT_SOURCE_DIR}/resources/recorders)
gridtune_configure(recorded_game_source)

# gridtune compiles these as it runs. They are built here too, for the strict warnings and the linters.
set(adapter_dir ${PROJECT_SOURCE_DIR}/resources/adapters)
add_library(adapter_sources OBJECT
    ${adapter_dir}/example.cpp ${adapter_dir}/harnesses/harness.cpp replay/adapters/every_call.cpp)
target_include_directories(adapter_sources PUBLIC ${adapter_dir}/harnesses)
gridtune_configure(adapter_sources)

# Linking two types of one name is undefined and goes unreported. Compiled together, they are an error.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/app/*.hpp ${PROJECT_SOURCE_DIR}/core/*.hpp ${PROJECT_SOURCE_DIR}/ui/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(GENERATE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE gridtune_ui)

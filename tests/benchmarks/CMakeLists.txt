# Nothing here is built unless it is asked for.
gridtune_library(gridtune_benchmark_support real_times.cpp simulation.cpp textbook.cpp workloads.cpp)
target_link_libraries(gridtune_benchmark_support PUBLIC gridtune_test_support)
add_custom_target(benchmarks)
# The programs take the names "peers" and "queries" in the build tree.
add_subdirectory(peers peers-build)
add_subdirectory(queries queries-build)

foreach(name advice calibrate)
    add_executable(${name} ${name}.cpp)
    gridtune_configure(${name})
    target_link_libraries(${name} PRIVATE gridtune_benchmark_support)
    add_dependencies(benchmarks ${name})
endforeach()

add_executable(editor editor.cpp)
gridtune_configure(editor)
target_link_libraries(editor PRIVATE gridtune_test_editor)
add_dependencies(benchmarks editor)

add_executable(fits fits.cpp)
gridtune_configure(fits)
target_include_directories(fits PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fits PRIVATE gridtune::grid fmt::fmt)
add_dependencies(benchmarks fits)

add_executable(loading loading.cpp)
gridtune_configure(loading)
target_link_libraries(loading PRIVATE gridtune_formats Qt6::Core)
add_dependencies(benchmarks loading)

# `run adapters` compiles these as it runs. They are built here too, for the strict warnings and the linters.
add_library(benchmark_game_sources OBJECT games/belt/adapter.cpp games/belt/main.cpp idle/idle.cpp)
target_include_directories(benchmark_game_sources PRIVATE ${PROJECT_SOURCE_DIR}/resources/adapters/harnesses)
gridtune_configure(benchmark_game_sources)
add_dependencies(benchmarks benchmark_game_sources)

# Nothing here is built unless it is asked for.
gridtune_library(gridtune_benchmark_support real_times.cpp workloads.cpp)
target_link_libraries(gridtune_benchmark_support PUBLIC gridtune_test_support)
add_custom_target(benchmarks)

foreach(name advice calibrate)
    add_executable(${name} ${name}.cpp)
    gridtune_configure(${name})
    target_link_libraries(${name} PRIVATE gridtune_benchmark_support)
    add_dependencies(benchmarks ${name})
endforeach()

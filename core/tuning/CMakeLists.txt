gridtune_library(gridtune_tuning
    advice.cpp
    counting.cpp
    monitor.cpp
    race.cpp
    sampling.cpp
    sweep.cpp
    sweep_table.cpp
    test_cost.cpp
    timing.cpp
    tune.cpp
    wording.cpp
)
target_link_libraries(gridtune_tuning PUBLIC gridtune_targets)

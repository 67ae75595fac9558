gridtune_library(gridtune_replay
    adapter.cpp
)
target_link_libraries(gridtune_replay PUBLIC gridtune_targets PRIVATE Qt6::Core)

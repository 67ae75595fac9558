gridtune_library(gridtune_replay
    adapter.cpp
    languages/javascript.cpp
    languages/lua.cpp
)
target_link_libraries(gridtune_replay PUBLIC gridtune_targets PRIVATE Qt6::Core)

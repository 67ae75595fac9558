gridtune_library(gridtune_targets
    cells.cpp
    grid_target.cpp
    pipeline.cpp
    target.cpp
)
target_link_libraries(gridtune_targets PUBLIC gridtune_scene)

gridtune_library(gridtune_targets
    cell_work.cpp
    regions.cpp
    frame_limits.cpp
    grid_driver.cpp
    grid_frame.cpp
    grid_rules.cpp
    grid_survey.cpp
    grid_target.cpp
    javascript_model.cpp
    pipeline.cpp
    roster.cpp
    target.cpp
    textbook_models.cpp
)
target_link_libraries(gridtune_targets PUBLIC gridtune_scene)

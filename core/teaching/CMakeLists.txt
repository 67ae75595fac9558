gridtune_library(gridtune_teaching
    cell_tree.cpp
    facts.cpp
    flat_inspectors.cpp
    lesson.cpp
    lesson_reader.cpp
    query_report.cpp
    question.cpp
    reports.cpp
    search_steps.cpp
    structure_inspector.cpp
    trace.cpp
    tree_inspector.cpp
    upkeep_steps.cpp
)
target_link_libraries(gridtune_teaching PUBLIC gridtune_formats gridtune_reference gridtune_tuning
    PRIVATE nlohmann_json::nlohmann_json)

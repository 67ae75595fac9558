gridtune_library(gridtune_teaching
    cell_tree.cpp
    tree_inspector.cpp
    facts.cpp
    lesson.cpp
    lesson_reader.cpp
    probe.cpp
    question.cpp
    reports.cpp
    trace.cpp
)
target_link_libraries(gridtune_teaching PUBLIC gridtune_formats gridtune_reference gridtune_tuning
    PRIVATE nlohmann_json::nlohmann_json)

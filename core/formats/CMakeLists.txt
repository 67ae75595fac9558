gridtune_library(gridtune_formats
    columns.cpp
    config_export.cpp
    field.cpp
    json_reader.cpp
    json_writer.cpp
    load.cpp
    output_file.cpp
    recording.cpp
    recording_reader.cpp
    row_parser.cpp
    scene_reader.cpp
    scene_writer.cpp
    table.cpp
    table_layout.cpp
    text_file.cpp
)
target_link_libraries(gridtune_formats PUBLIC gridtune_targets PRIVATE nlohmann_json::nlohmann_json)

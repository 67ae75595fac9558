gridtune_library(gridtune_formats
    benchmark_text.cpp
    bulletml/compiler.cpp
    bulletml/expression_parser.cpp
    bulletml/grammar.cpp
    bulletml/pattern_reader.cpp
    bulletml/xml.cpp
    choice_json.cpp
    export/code_export.cpp
    export/code_form.cpp
    export/code_text.cpp
    export/config_export.cpp
    export/config_file.cpp
    export/drop_in_export.cpp
    export/drop_in_language.cpp
    file_kind.cpp
    file_stamp.cpp
    json/json_reader.cpp
    json/json_scan.cpp
    json/json_source.cpp
    json/json_writer.cpp
    item_reader.cpp
    item_writer.cpp
    layer_names.cpp
    load.cpp
    migration.cpp
    output_file.cpp
    output_path.cpp
    overrides.cpp
    parameter_text.cpp
    points/count_header.cpp
    points/fit_report.cpp
    points/obj_vertices.cpp
    points/point_collector.cpp
    points/point_list.cpp
    points/point_reader.cpp
    recording/clock_time.cpp
    recording/column_roles.cpp
    recording/header_search.cpp
    recording/json_cells.cpp
    recording/json_nesting.cpp
    recording/json_rows.cpp
    recording/name_table.cpp
    recording/packed_rows.cpp
    recording/passes.cpp
    recording/plane_choice.cpp
    recording/query_rows.cpp
    recording/recorded_scene.cpp
    recording/recording.cpp
    recording/recording_builder.cpp
    recording/recording_reader.cpp
    recording/recording_writer.cpp
    recording/row_cells.cpp
    recording/row_parser.cpp
    recording/shape_parser.cpp
    recording/strays.cpp
    recording/table_head.cpp
    recording/table_layout.cpp
    recording/tree_line.cpp
    scene_reader.cpp
    scene_writer.cpp
    target_change.cpp
    text/columns.cpp
    text/field.cpp
    text/number_reader.cpp
    text/separator.cpp
    text/table.cpp
    text/text_file.cpp
    text/vector_text.cpp
    text/words.cpp
    tiled/json_node.cpp
    tiled/linked_files.cpp
    tiled/map_reader.cpp
    tiled/map_scene.cpp
    tiled/node.cpp
    tiled/object_reader.cpp
    tiled/placement.cpp
    tiled/solid_layers.cpp
    tiled/tile_data.cpp
    tiled/tileset_reader.cpp
    tiled/xml_node.cpp
    xml/xml_document.cpp
    xml/xml_text.cpp
)
target_link_libraries(gridtune_formats PUBLIC gridtune_targets Qt6::Core
    PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
# Qt asks for position-independent code, in which g++ would otherwise inline no function that has a header.
target_compile_options(gridtune_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# In a unit as large as a folder, g++ spends its allowance for inlining before it comes to the loop over rows.
target_compile_options(gridtune_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)

set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB drop_in_files CONFIGURE_DEPENDS ${resource_dir}/dropins/*)
qt_add_resources(gridtune_formats dropins PREFIX / BASE ${resource_dir} FILES ${drop_in_files})

add_executable(gridtune
    cells_command.cpp
    code_config.cpp
    command.cpp
    command_line.cpp
    convert_command.cpp
    drop_in_option.cpp
    export_command.cpp
    fit_command.cpp
    main.cpp
    misses_warning.cpp
    other_scenes.cpp
    outputs.cpp
    pairs_command.cpp
    progress_line.cpp
    queries_command.cpp
    render_command.cpp
    run_option.cpp
    scene_code.cpp
    scene_options.cpp
    stats_command.cpp
    sweep_options.cpp
    text_layout.cpp
    tune_command.cpp
    tune_json.cpp
    tune_options.cpp
    tune_report.cpp
    tune_scenes.cpp
    tune_table.cpp
    user_program.cpp
    validate_command.cpp
)
gridtune_configure(gridtune)
target_compile_definitions(gridtune PRIVATE GRIDTUNE_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridtune PRIVATE gridtune_ui CLI11::CLI11)
gridtune_unity(gridtune)
set_target_properties(gridtune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

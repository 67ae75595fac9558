gridtune_library(gridtune_replay
    adapter.cpp
    adapter_files.cpp
    child_process.cpp
    declaration_reader.cpp
    error_stream.cpp
    found_results.cpp
    harness.cpp
    job_file.cpp
    language.cpp
    languages/cpp.cpp
    languages/csharp.cpp
    languages/csharp_sources.cpp
    languages/gdscript.cpp
    languages/javascript.cpp
    languages/lua.cpp
    planned_frame.cpp
    printed_error.cpp
    replay.cpp
    result_reader.cpp
    scratch_folder.cpp
    step_writer.cpp
    supervision.cpp
)
target_link_libraries(gridtune_replay PUBLIC gridtune_formats PRIVATE FastFloat::fast_float Qt6::Core)

set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB adapter_files CONFIGURE_DEPENDS ${resource_dir}/adapters/example*
    ${resource_dir}/adapters/dropins/* ${resource_dir}/adapters/harnesses/* ${resource_dir}/adapters/libraries/*.mjs)
qt_add_resources(gridtune_replay adapters PREFIX / BASE ${resource_dir} FILES ${adapter_files})

gridtune_library(gridtune_test_script script.cpp)
target_link_libraries(gridtune_test_script PUBLIC gridtune_test_support)

gridtune_test(recorder_languages gridtune_test_script)
gridtune_test(recorder_quadtrees gridtune_test_script)

# Listed here as well, so that the linters know how it is compiled.
add_library(recorded_game_source OBJECT EXCLUDE_FROM_ALL games/game.cpp)
target_include_directories(recorded_game_source PRIVATE ${PROJECT_SOURCE_DIR}/resources/recorders)
gridtune_configure(recorded_game_source)

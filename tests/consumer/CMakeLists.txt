# A game that links gridtune::grid. It is a project of its own: copy this folder to start yours.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

# As in many engines. The library does not ask for it.
if(NOT MSVC)
    add_compile_options(-fno-exceptions -fno-rtti)
endif()

# A real game needs only one of these three ways.
set(GRIDTUNE_URL "" CACHE STRING "A git repository of gridtune, to fetch the library from")
set(GRIDTUNE_FOLDER "" CACHE PATH "A copy of gridtune, such as a submodule, to build the library from")
if(GRIDTUNE_URL)
    include(FetchContent)
    FetchContent_Declare(gridtune GIT_REPOSITORY ${GRIDTUNE_URL} GIT_TAG main) # Or a commit, to pin it.
    FetchContent_MakeAvailable(gridtune)
elseif(GRIDTUNE_FOLDER)
    add_subdirectory(${GRIDTUNE_FOLDER} gridtune)
else()
    find_package(gridtune 0.1 REQUIRED)
endif()

# Saving the scene in the editor retunes the next build. To build without the program, commit the header.
find_program(GRIDTUNE_PROGRAM gridtune REQUIRED)
add_custom_command(OUTPUT gridtune_config.hpp DEPENDS game.gridtune VERBATIM
    COMMAND ${GRIDTUNE_PROGRAM} export ${CMAKE_CURRENT_SOURCE_DIR}/game.gridtune --to cpp -o gridtune_config.hpp)

add_executable(game game.cpp gridtune_config.hpp)
target_include_directories(game PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(game PRIVATE gridtune::grid)
install(TARGETS game)

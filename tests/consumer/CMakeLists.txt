cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(NOT MSVC)
    add_compile_options(-fno-exceptions -fno-rtti)
endif()
add_subdirectory(../.. gridtune)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE gridtune::grid)

cmake_minimum_required(VERSION 3.25)
project(gridtune VERSION 0.1.0 DESCRIPTION "Tune a game's collision broadphase" LANGUAGES CXX)

include(CMakeDependentOption)

# A game that adds this folder gets the library alone, and nothing of ours to install or to fail on.
cmake_dependent_option(GRIDTUNE_BUILD_PROGRAM "Build the program and the tests, which need Qt and Boost" ON
    PROJECT_IS_TOP_LEVEL OFF)
cmake_dependent_option(GRIDTUNE_WERROR "Treat compiler warnings as errors" "$ENV{GRIDTUNE_WERROR}"
    PROJECT_IS_TOP_LEVEL OFF)
option(GRIDTUNE_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})

# The warnings and the floating-point rules of every target in this project.
function(gridtune_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${GRIDTUNE_WERROR})
    if(NOT MSVC)
        # Fused multiply-adds would make results differ between processors.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # False alarms in g++ 12: scoped enumerators "shadow" types, and inlined std::string and
        # Boost code "overlaps", "overflows" or is "uninitialized". The sanitizers and clang-tidy look for those.
        target_compile_options(${target} PRIVATE
            -Wshadow=local -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^19\\.")
        # It faults std::stable_sort in libstdc++ 12 for what that calls, and Boost 1.74 for casting -1 to enums.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations -Wno-enum-constexpr-conversion)
    endif()
endfunction()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

if(NOT GRIDTUNE_BUILD_PROGRAM)
    add_subdirectory(core/grid)
    return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# No header is generated, so moc need not wait for the libraries.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
option(GRIDTUNE_UNITY "Compile the sources of each folder as one file" ON)
find_program(GRIDTUNE_CCACHE ccache NO_CACHE)
if(GRIDTUNE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Unless told this, ccache preprocesses each new file once more, and passes over every file that uses a
    # precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${GRIDTUNE_CCACHE})
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
find_program(GRIDTUNE_MOLD mold NO_CACHE)
if(GRIDTUNE_MOLD)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold GRIDTUNE_CAN_USE_MOLD)
    add_link_options($<$<BOOL:${GRIDTUNE_CAN_USE_MOLD}>:-fuse-ld=mold>)
endif()

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

# Compiles the sources of each folder as one file, so that the headers and templates that they share are
# compiled once. A name in an anonymous namespace must therefore be unique within its folder.
function(gridtune_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRIDTUNE_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# An internal library. Its headers are included by their path from the top: "core/scene/scene.hpp".
function(gridtune_library target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    gridtune_configure(${target})
    gridtune_unity(${target})
endfunction()

add_subdirectory(core/grid)
add_subdirectory(core/base)
add_subdirectory(core/scene)
add_subdirectory(core/targets)
add_subdirectory(core/reference)
add_subdirectory(core/formats)
add_subdirectory(core/replay)
add_subdirectory(core/tuning)
add_subdirectory(core/teaching)
add_subdirectory(ui)
add_subdirectory(app)
if(GRIDTUNE_INSTALL)
    add_subdirectory(resources/packaging)
endif()

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

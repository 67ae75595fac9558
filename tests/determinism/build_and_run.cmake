# cmake -DCOMPILER=g++ -DVERSION=12 -DFLAGS=-O2 -DFOLDER=out [-DLAUNCHER=ccache] -P build_and_run.cmake
# Builds lockstep.cpp and the grid as a game might, with none of this project's flags, and runs it.
cmake_minimum_required(VERSION 3.25)

function(is_new_enough result program)
    execute_process(COMMAND ${program} -dumpversion OUTPUT_VARIABLE version)
    if(version VERSION_LESS VERSION)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# The compiler is looked for as the test runs, since it may have been installed after CMake first ran.
find_program(compiler NAMES ${COMPILER} ${COMPILER}-${VERSION} VALIDATOR is_new_enough)
if(NOT compiler)
    message("${COMPILER} ${VERSION} or later is not installed")
    return()
endif()

set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
separate_arguments(FLAGS)
file(MAKE_DIRECTORY ${FOLDER})

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${FOLDER} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

foreach(source core/grid/src/grid_fixed.cpp tests/determinism/lockstep.cpp)
    run(${LAUNCHER} ${compiler} -std=c++20 ${FLAGS} -I${root} -I${root}/core/grid/include -c ${root}/${source})
endforeach()
run(${compiler} grid_fixed.o lockstep.o -o lockstep)
run(${FOLDER}/lockstep)

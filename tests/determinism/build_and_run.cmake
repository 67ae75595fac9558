# cmake -DPROGRAM=lockstep -DGRID=grid_fixed -DCOMPILER=g++ -DVERSION=12 -DFLAGS=-O2 -DFOLDER=out
#     [-DLAUNCHER=ccache] [-DEMULATOR=qemu-aarch64] -P build_and_run.cmake
# Builds a program of this folder and a source of the grid as a game might, with none of this project's flags,
# and runs it.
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

foreach(source core/grid/src/${GRID}.cpp tests/determinism/${PROGRAM}.cpp)
    run(${LAUNCHER} ${compiler} -std=c++20 ${FLAGS} -I${root} -I${root}/core/grid/include -c ${root}/${source})
endforeach()
if(EMULATOR)
    # So that it need not find the other processor's libraries.
    set(linkage -static)
endif()
run(${compiler} ${linkage} ${GRID}.o ${PROGRAM}.o -o ${PROGRAM})
run(${EMULATOR} ${FOLDER}/${PROGRAM})

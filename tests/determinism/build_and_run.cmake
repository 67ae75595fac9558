# cmake -DCOMPILER=g++ -DFLAGS=-O2 -DFOLDER=out [-DLAUNCHER=ccache] -P build_and_run.cmake
# Builds lockstep.cpp and the grid as a game might, with none of this project's flags, and runs it.
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
separate_arguments(FLAGS)
file(MAKE_DIRECTORY ${FOLDER})

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${FOLDER} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

foreach(source core/grid/src/grid_fixed.cpp tests/determinism/lockstep.cpp)
    run(${LAUNCHER} ${COMPILER} -std=c++20 ${FLAGS} -I${root} -I${root}/core/grid/include -c ${root}/${source})
endforeach()
run(${COMPILER} grid_fixed.o lockstep.o -o lockstep)
run(${FOLDER}/lockstep)

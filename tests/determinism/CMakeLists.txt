# Every build must print this. It changes only with lockstep.cpp, or with an answer that games rely on.
set(pinned_hash 9d2a8587585ba382)

find_program(GRIDTUNE_GCC g++)
find_program(GRIDTUNE_CLANG NAMES clang++-19 clang++)

function(determinism_test name compiler flags)
    add_test(NAME determinism_${name} COMMAND ${CMAKE_COMMAND}
        -DCOMPILER=${compiler} -DFLAGS=${flags} "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_and_run.cmake)
    set_tests_properties(determinism_${name} PROPERTIES TIMEOUT 600 PASS_REGULAR_EXPRESSION "hash ${pinned_hash}")
    if(NOT compiler)
        set_tests_properties(determinism_${name} PROPERTIES DISABLED ON)
    endif()
endfunction()

foreach(level O0 O2)
    determinism_test(gcc_${level} ${GRIDTUNE_GCC} -${level})
    determinism_test(clang_${level} ${GRIDTUNE_CLANG} -${level})
endforeach()
determinism_test(portable ${GRIDTUNE_GCC} "-O0 -DGRIDTUNE_NO_INT128 -DGRIDTUNE_NO_AVX2")

# Listed here as well, so that the linters know how it is compiled.
add_library(lockstep_source OBJECT EXCLUDE_FROM_ALL lockstep.cpp)
target_include_directories(lockstep_source PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lockstep_source PRIVATE gridtune::grid)
gridtune_configure(lockstep_source)

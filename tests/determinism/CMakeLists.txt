# Every build must print these. They change only with lockstep.cpp, or with an answer that games rely on.
set(pinned_hash 9d2a8587585ba382)
set(pinned_search_hash da79bcd604849bd0)

function(determinism_test name compiler version flags)
    add_test(NAME determinism_${name} COMMAND ${CMAKE_COMMAND}
        -DCOMPILER=${compiler} -DVERSION=${version} -DFLAGS=${flags} "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_and_run.cmake)
    set_tests_properties(determinism_${name} PROPERTIES TIMEOUT 600
        PASS_REGULAR_EXPRESSION "hash ${pinned_hash}, searches ${pinned_search_hash}"
        SKIP_REGULAR_EXPRESSION "or later is not installed")
endfunction()

foreach(level O0 O2)
    determinism_test(gcc_${level} g++ 12 -${level})
    determinism_test(clang_${level} clang++ 19 -${level})
endforeach()
determinism_test(portable g++ 12 "-O0 -DGRIDTUNE_NO_INT128 -DGRIDTUNE_NO_AVX2")

# Listed here as well, so that the linters know how it is compiled.
add_library(lockstep_source OBJECT EXCLUDE_FROM_ALL lockstep.cpp)
target_include_directories(lockstep_source PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lockstep_source PRIVATE gridtune::grid)
gridtune_configure(lockstep_source)

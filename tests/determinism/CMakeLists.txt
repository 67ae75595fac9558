# Every build must print these. They change only with lockstep.cpp, or with an answer that games rely on.
set(pinned_hash 9d2a8587585ba382)
set(pinned_search_hash da79bcd604849bd0)

# The test passes if the program prints `expected`. Further arguments go to build_and_run.cmake.
function(built_test name program grid compiler version flags expected)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=${program} -DGRID=${grid} ${ARGN}
        -DCOMPILER=${compiler} -DVERSION=${version} -DFLAGS=${flags} "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_and_run.cmake)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

function(determinism_test name kernel compiler version flags)
    built_test(determinism_${name} lockstep grid_fixed ${compiler} ${version} "${flags}"
        "${kernel} kernel: hash ${pinned_hash}, searches ${pinned_search_hash}" ${ARGN})
endfunction()

# These are never skipped, since nothing else runs a whole grid on a kernel that this processor would not pick.
function(kernel_tests kernel compiler flags)
    string(TOLOWER ${kernel} name)
    determinism_test(${name} ${kernel} ${compiler} 12 "${flags}" ${ARGN})
    built_test(kernel_${name} trials grid ${compiler} 12 "${flags}" "${kernel} kernel: passed" ${ARGN})
endfunction()

foreach(level O0 O2)
    determinism_test(gcc_${level} .* g++ 12 -${level})
    determinism_test(clang_${level} .* clang++ 19 -${level})
    set_tests_properties(determinism_gcc_${level} determinism_clang_${level} PROPERTIES
        SKIP_REGULAR_EXPRESSION "or later is not installed")
endforeach()
determinism_test(portable standard g++ 12 "-O0 -DGRIDTUNE_NO_INT128 -DGRIDTUNE_NO_SIMD")

if(CMAKE_HOST_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    kernel_tests(SSE2 g++ "-O0 -DGRIDTUNE_NO_AVX2")
endif()
# At -O2, g++ fuses multiplications with additions on ARM, which must not change an answer.
if(CMAKE_HOST_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    kernel_tests(NEON g++ -O2)
else()
    kernel_tests(NEON aarch64-linux-gnu-g++ -O2 -DEMULATOR=qemu-aarch64)
endif()

# Listed here as well, so that the linters know how they are compiled.
foreach(program lockstep trials)
    add_library(${program}_source OBJECT EXCLUDE_FROM_ALL ${program}.cpp)
    target_include_directories(${program}_source PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${program}_source PRIVATE gridtune::grid)
    gridtune_configure(${program}_source)
endforeach()

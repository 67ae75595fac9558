# Each harness is a test that replays its seeds. In the preset "fuzz" it is also a program for libFuzzer.
add_library(fuzz_entry OBJECT entry.cpp)
target_include_directories(fuzz_entry PRIVATE ${PROJECT_SOURCE_DIR})
gridtune_configure(fuzz_entry)

foreach(reader bulletml obj scene table)
    add_library(${reader}_harness OBJECT ${reader}_fuzzer.cpp)
    gridtune_configure(${reader}_harness)
    target_link_libraries(${reader}_harness PUBLIC gridtune_formats)

    add_executable(fuzz_${reader} replay_test.cpp)
    gridtune_configure(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE ${reader}_harness Qt6::Test)
    target_compile_definitions(fuzz_${reader} PRIVATE GRIDTUNE_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds/${reader}")
    add_test(NAME fuzz_${reader} COMMAND fuzz_${reader})

    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(${reader}_fuzzer)
        target_link_libraries(${reader}_fuzzer PRIVATE ${reader}_harness fuzz_entry)
        target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()

# Each harness is a test that replays its seeds. In the preset "fuzz" it is also a program for libFuzzer.
add_library(fuzz_entry OBJECT entry.cpp)
target_include_directories(fuzz_entry PRIVATE ${PROJECT_SOURCE_DIR})
gridtune_configure(fuzz_entry)

add_library(fuzz_replay OBJECT replay_test.cpp)
target_include_directories(fuzz_replay PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_replay PUBLIC Qt6::Test)
set_target_properties(fuzz_replay PROPERTIES AUTOMOC ON)
gridtune_configure(fuzz_replay)

foreach(reader bulletml map obj scene table)
    add_library(${reader}_harness OBJECT ${reader}_fuzzer.cpp)
    gridtune_configure(${reader}_harness)
    target_link_libraries(${reader}_harness PUBLIC gridtune_formats)

    add_executable(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE ${reader}_harness fuzz_replay)
    add_test(NAME fuzz_${reader} COMMAND fuzz_${reader} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${reader})

    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(${reader}_fuzzer)
        target_link_libraries(${reader}_fuzzer PRIVATE ${reader}_harness fuzz_entry)
        target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()

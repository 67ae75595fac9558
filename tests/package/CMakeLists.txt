# A Debian package can depend only on the system's Qt, and is not made of a debug build.
if(EXISTS /etc/debian_version AND Qt6_DIR MATCHES "^/usr/lib/" AND build_type STREQUAL "RELEASE")
    set(makes_package true)
else()
    set(makes_package false)
endif()
configure_file(this_build.hpp.in this_build.hpp @ONLY)

# The game is compiled here as well, for our warnings and the linters.
set(game ${PROJECT_SOURCE_DIR}/tests/consumer)
add_custom_command(OUTPUT exported/gridtune_config.hpp DEPENDS gridtune ${game}/game.gridtune VERBATIM
    COMMAND gridtune export ${game}/game.gridtune --to cpp -o exported/gridtune_config.hpp)
add_library(consumer_source OBJECT ${game}/game.cpp exported/gridtune_config.hpp)
target_include_directories(consumer_source SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exported)
target_link_libraries(consumer_source PRIVATE gridtune::grid)
gridtune_configure(consumer_source)

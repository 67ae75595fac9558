gridtune_library(gridtune_base abandonable.cpp error.cpp interrupt.cpp large_pages.cpp number_checks.cpp text.cpp)
find_package(Threads REQUIRED)
target_link_libraries(gridtune_base PUBLIC fmt::fmt Threads::Threads tl::expected PRIVATE FastFloat::fast_float)

gridtune_library(gridtune_scene
    contact.cpp
    emitter.cpp
    error.cpp
    handles.cpp
    layers.cpp
    motion.cpp
    plane.cpp
    playback.cpp
    scene.cpp
    scene_check.cpp
    selection.cpp
    shape.cpp
)
target_link_libraries(gridtune_scene PUBLIC gridtune::grid fmt::fmt tl::expected)

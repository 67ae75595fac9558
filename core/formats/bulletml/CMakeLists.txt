target_link_libraries(gridtune_formats PRIVATE pugixml::pugixml)

target_sources(gridtune_formats PRIVATE
    compiler.cpp
    expression_parser.cpp
    grammar.cpp
    pattern_reader.cpp
    xml.cpp
)
target_link_libraries(gridtune_formats PRIVATE pugixml::pugixml)

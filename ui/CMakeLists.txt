gridtune_library(gridtune_ui
    theme/colors.cpp
    theme/theme.cpp
    theme/widgets.cpp
    document/document.cpp
    simulation/job.cpp
    simulation/live_frame.cpp
    simulation/profiler.cpp
    simulation/referee.cpp
    simulation/transport.cpp
    simulation/tuner.cpp
    simulation/viewpoint.cpp
    simulation/workspace.cpp
    canvas/body_painter.cpp
    canvas/canvas.cpp
    canvas/cell_painter.cpp
    canvas/legend.cpp
    canvas/room_painter.cpp
    canvas/solid_painter.cpp
    canvas/view_transform.cpp
    tools/brush_tool.cpp
    tools/drag_tool.cpp
    tools/emitter_tool.cpp
    tools/eraser_tool.hpp
    tools/option_bar.cpp
    tools/orbit_tool.hpp
    tools/polygon_tool.cpp
    tools/select_tool.cpp
    tools/shape_tools.cpp
    tools/stroke_tool.cpp
    tools/tool.cpp
    tools/tool_list.cpp
    panels/cost_plot.cpp
    panels/grid_section.cpp
    panels/heat_map.cpp
    panels/heat_map_layout.cpp
    panels/heat_map_painter.cpp
    panels/inspector.cpp
    panels/layer_models.cpp
    panels/layers_panel.cpp
    panels/property.cpp
    panels/property_form.cpp
    panels/property_text.cpp
    panels/setting_scale.cpp
    panels/side_panel.cpp
    panels/slice_bar.cpp
    panels/timeline.cpp
    panels/tune_section.cpp
    panels/verdict_card.cpp
    panels/volume_section.cpp
    panels/volume_tile.cpp
    panels/work_section.cpp
    shell/dialogs.cpp
    shell/edit_menu.cpp
    shell/editor.cpp
    shell/examples.cpp
    shell/export_dialog.cpp
    shell/field_keys.cpp
    shell/file_menu.cpp
    shell/main_window.cpp
    shell/menus.cpp
    shell/notice_bar.cpp
    shell/recent_files.cpp
    shell/tool_box.cpp
)
set_target_properties(gridtune_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(gridtune_ui PUBLIC QT_DISABLE_DEPRECATED_BEFORE=0x060400)
target_link_libraries(gridtune_ui PUBLIC gridtune_formats gridtune_reference gridtune_tuning Qt6::Widgets PRIVATE Qt6::Svg)

set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resource_dir}/icons/*.svg ${resource_dir}/examples/*.gridtune)
qt_add_resources(gridtune_ui resources PREFIX / BASE ${resource_dir} FILES ${resource_files} ${resource_dir}/style.qss)

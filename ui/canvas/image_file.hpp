#pragma once

#include "ui/canvas/canvas_snapshot.hpp"

#include <filesystem>

namespace gridtune::ui {

enum class ImageFormat { Png, Svg };

/// By the name's extension.
Result<ImageFormat> imageFormatOf(const std::filesystem::path& path);

/// One part of an image. `paint` works in units of which `size` fills it.
struct Pane {
    QSizeF size;
    std::function<void(QPainter&)> paint;
};

/// The bytes of a file that has the panes side by side, with `scale` pixels to each of their units.
Result<std::string> encodeImage(std::span<const Pane> panes, ImageFormat format, double scale);

/// The same for canvases. Where there are two, each says its target, its setting and its counts.
Result<std::string> encodeStills(std::vector<CanvasSnapshot> snapshots, ImageFormat format, double scale);

} // namespace gridtune::ui

#pragma once

#include "core/scene/editing/linking.hpp"
#include "ui/tools/option_bar.hpp"
#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Has a thing, or the whole selection, ride on, aim at or chase the object that it is dragged onto.
class LinkTool final : public Tool {
    Q_OBJECT

public:
    explicit LinkTool(const ToolContext& context);

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override { m_speed->setValue(chaseSpeedIn(world)); }
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return m_drag.has_value(); }
    void cancel() override { m_drag.reset(); }
    void paint(const PaintContext& context, const Point* hover) const override;

private:
    struct Drag {
        Point from;
        Point to;
        std::optional<std::size_t> target{};
    };

    LinkKind kind() const { return static_cast<LinkKind>(m_kind->currentIndex()); }
    /// The selection, unless the press is on some other thing that can have the link.
    Selection subjectAt(Point at) const;
    void linkTo(std::size_t target);

    QComboBox* m_kind = nullptr;
    QDoubleSpinBox* m_speed = nullptr;
    std::optional<Drag> m_drag;
};

} // namespace gridtune::ui

#pragma once

#include "ui/canvas/image_file.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace gridtune::ui {

class VolumeTile;

/// The bounding volumes of the one selected object: each with its figures, the three sphere fits,
/// and the three forms of its box. It is empty for any other selection.
class VolumeSection : public QWidget {
    Q_OBJECT

public:
    explicit VolumeSection(Workspace& workspace);

signals:
    /// The user wants these, which show the volumes, in an image.
    void exportWanted(const std::vector<Pane>& panes);

protected:
    void showEvent(QShowEvent* event) override;

private:
    static constexpr std::size_t volumeCount = volumeNames.all.size();
    /// In nanoseconds: of each volume's test, and then of the exact one.
    using Costs = std::array<double, volumeCount + 1>;

    QWidget* makeExportLink();
    void addBoxForms(QVBoxLayout& layout);
    /// Null unless one object alone is selected.
    const Object* selected() const;
    void refresh();
    void measure(const Object& object);
    void takeFailure(const Error& error);
    void showVolumes(const Object& object);
    void showSphereFits(const Object& object);
    void showBoxForms();

    Workspace& m_workspace;
    QWidget* m_content;
    QLabel* m_problem;                                    ///< Hidden unless the timing has failed.
    std::array<VolumeTile*, volumeCount + 1> m_volumes{}; ///< Like `Costs`.
    std::array<VolumeTile*, 3> m_sphereFits{};
    std::array<QLabel*, 6> m_boxNumbers{}; ///< Two for each form.
    std::optional<Shape> m_measured;       ///< The shape that the costs are of, or soon will be.
    std::optional<Costs> m_costs;
    Job m_job{[this](const Error& error) { takeFailure(error); }};
};

} // namespace gridtune::ui

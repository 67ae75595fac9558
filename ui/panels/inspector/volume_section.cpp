#include "ui/panels/inspector/volume_section.hpp"

#include "core/scene/bounding_volume.hpp"
#include "core/tuning/test_cost.hpp"
#include "ui/canvas/volume_titles.hpp"
#include "ui/panels/inspector/volume_tile.hpp"
#include "ui/theme/widgets.hpp"

#include <gridtune/volumes.hpp>

#include <QGridLayout>
#include <QLabel>

#include <QPushButton>
#include <cmath>

namespace gridtune::ui {
namespace {

constexpr int columns = 3;

QGridLayout* addGroup(QVBoxLayout& layout, const QString& heading, const QString& help,
                      QWidget* control = nullptr)
{
    QLabel* label = headingLabel(heading);
    label->setToolTip(help);
    auto* grid = new QGridLayout;
    grid->setSpacing(6);
    layout.addSpacing(10);
    auto* top = new QHBoxLayout;
    layout.addLayout(top);
    top->addWidget(label, 1);
    if (control)
        top->addWidget(control);
    layout.addLayout(grid);
    return grid;
}

/// Framed by the minimal sphere, which stays as it is while the shape turns.
VolumeTile::Picture pictureOf(const Object& object, const Viewpoint& viewpoint)
{
    const Geometry shape = geometryOf(object.shape);
    const Ball sphere = ballAround(shape, SphereFit::Minimal);
    const Projection projection = viewpoint.projection();
    // Seen at a slant, the box around a ball reaches well beyond it.
    const double room = viewpoint.is3d() && object.shape.hasRadius() ? 1.6 : 1.05;
    const double width = sphere.radius > 0 ? 2 * sphere.radius * room : 1;
    return {projection.flat(shape), std::nullopt, centered(projection.flat(sphere.center), {width, width}),
            object.layer, viewpoint.isMirrored()};
}

} // namespace

VolumeSection::VolumeSection(Workspace& workspace)
    : m_workspace(workspace), m_content(new QWidget), m_problem(problemLabel())
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    layout()->addWidget(m_content);
    auto* content = new QVBoxLayout(m_content);
    content->setContentsMargins(0, 0, 0, 0);

    const QString figures =
        tr("Its size against the shape's, its bytes in float, and the time of one test on this machine");
    QGridLayout* volumes = addGroup(*content, tr("Bounding volumes"), figures, makeExportLink());
    for (int index = 0; index < std::ssize(m_volumes); ++index) {
        m_volumes[index] = new VolumeTile(3);
        m_volumes[index]->setToolTip(figures);
        volumes->addWidget(m_volumes[index], index / columns, index % columns);
    }
    m_problem->setObjectName("volumeProblem");
    content->addWidget(m_problem);
    const std::array methods{tr("From the centre of the box to the farthest point"),
                             tr("Ritter's estimate: two far points, and then grown to hold the rest"),
                             tr("The smallest sphere that there is")};
    QGridLayout* spheres = addGroup(*content, tr("Three ways to fit a sphere"), {});
    for (int index = 0; index < std::ssize(m_sphereFits); ++index) {
        m_sphereFits[index] = new VolumeTile(1);
        m_sphereFits[index]->setToolTip(methods[index]);
        spheres->addWidget(m_sphereFits[index], 0, index);
    }
    addBoxForms(*content);

    connect(&workspace.document, &Document::sceneChanged, this, &VolumeSection::refresh);
    connect(&workspace.document, &Document::selectionChanged, this, &VolumeSection::refresh);
    connect(&workspace.viewpoint, &Viewpoint::changed, this, &VolumeSection::refresh);
    connect(&workspace.transport, &Transport::frameChanged, this, &VolumeSection::showBoxForms);
}

QWidget* VolumeSection::makeExportLink()
{
    QPushButton* link = linkButton(tr("Export..."));
    link->setAccessibleName(tr("Export the volumes"));
    link->setToolTip(tr("Write these six side by side as an image"));
    connect(link, &QPushButton::clicked, this, [this] {
        std::vector<Pane> panes;
        std::ranges::transform(m_volumes, std::back_inserter(panes),
                               [](const VolumeTile* tile) { return tile->pane(currentColors()); });
        emit exportWanted(panes);
    });
    return link;
}

void VolumeSection::addBoxForms(QVBoxLayout& layout)
{
    const std::array names{tr("min"), tr("max"), tr("min"), tr("size"), tr("centre"), tr("half-size")};
    QGridLayout* grid = addGroup(layout, tr("Three forms of its box"), tr("In the frame shown"));
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(1, 1);
    for (int index = 0; index < std::ssize(m_boxNumbers); ++index) {
        // Each form has two rows, and a gap under them.
        const int row = index + index / 2;
        QLabel* numbers = m_boxNumbers[index] = plainLabel();
        numbers->setObjectName(QStringLiteral("boxNumbers%1").arg(index));
        numbers->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(quietLabel(names[index]), row, 0);
        grid->addWidget(numbers, row, 1);
    }
    grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance(tr("At the edge")) + 4);
    grid->setRowMinimumHeight(2, 6);
    grid->setRowMinimumHeight(5, 6);
}

void VolumeSection::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

const Object* VolumeSection::selected() const
{
    const Selection& selection = m_workspace.document.selection();
    if (!isVisible() || selection.size() != 1 || selection.objects.empty())
        return nullptr;
    return m_workspace.document.scene().objects[*selection.objects.begin()].get();
}

void VolumeSection::refresh()
{
    const Object* object = selected();
    m_content->setVisible(object != nullptr);
    if (!object) {
        m_job.cancel();
        m_measured.reset();
        return;
    }
    if (m_measured != object->shape)
        measure(*object);
    showVolumes(*object);
    showSphereFits(*object);
    showBoxForms();
}

void VolumeSection::measure(const Object& object)
{
    m_measured = object.shape;
    m_costs.reset();
    showProblem(m_problem, {});
    m_job.replace([this, shape = geometryOf(object.shape),
                   dimensions = m_workspace.document.scene().dimensions()](const Job::Link& link) {
        Costs costs{};
        for (std::size_t index = 0; index < volumeCount && !link.isCancelled(); ++index) {
            if (const auto volume = static_cast<Volume>(index); existsIn(volume, dimensions))
                costs[index] = costOfVolumeTest(shape, dimensions, volume);
        }
        costs.back() = link.isCancelled() ? 0 : costOfExactTest(shape, dimensions);
        link.post([this, costs] {
            m_costs = costs;
            refresh();
        });
    });
}

void VolumeSection::takeFailure(const Error& error)
{
    showProblem(m_problem, tr("The tests were not timed: %1.").arg(messageOf(error)));
    refresh();
}

void VolumeSection::showVolumes(const Object& object)
{
    const int dimensions = m_workspace.document.scene().dimensions();
    const Viewpoint& viewpoint = m_workspace.viewpoint;
    const Geometry shape = geometryOf(object.shape);
    const double own = measureOf(shape, dimensions);
    const auto sizeText = [&](double measure) {
        return (dimensions == 3 ? tr("volume %1") : tr("area %1")).arg(roughText(measure));
    };
    const auto ratioText = [&](double measure) {
        return (dimensions == 3 ? tr("%1× volume") : tr("%1× area")).arg(roughText(measure / own));
    };
    const auto costText = [&](std::size_t index) {
        if (!m_costs)
            return m_problem->isHidden() ? tr("timing...") : tr("not timed");
        const double cost = (*m_costs)[index];
        return cost < 1e5 ? tr("%1 ns").arg(cost, 0, 'f', cost < 10 ? 1 : 0)
                          : tr("%1 ms").arg(roughText(cost / 1e6));
    };

    VolumeTile::Picture picture = pictureOf(object, viewpoint);
    m_volumes.back()->setPicture(picture);
    m_volumes.back()->setText(tr("Exact shape"), {sizeText(own), {}, costText(volumeCount)});
    for (std::size_t index = 0; index < volumeCount; ++index) {
        const auto volume = static_cast<Volume>(index);
        VolumeTile& tile = *m_volumes[index];
        if (!existsIn(volume, dimensions)) {
            picture.volume.reset();
            tile.setText(VolumeTitles::of(volume, dimensions), {tr("2D only")});
        } else {
            const BoundingVolume bounding(shape, dimensions, volume);
            picture.volume = bounding.silhouette(viewpoint.projection());
            tile.setText(VolumeTitles::of(volume, dimensions),
                         {own > 0 ? ratioText(bounding.measure()) : sizeText(bounding.measure()),
                          tr("%1 bytes").arg(countText(bounding.bytes())), costText(index)});
        }
        tile.setPicture(picture);
    }
}

void VolumeSection::showSphereFits(const Object& object)
{
    // In the order of SphereFit.
    const std::array titles{tr("Box centre"), tr("Ritter"), tr("Minimal")};
    const Viewpoint& viewpoint = m_workspace.viewpoint;
    VolumeTile::Picture picture = pictureOf(object, viewpoint);
    std::array<Ball, 3> balls;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const Ball ball = ballAround(geometryOf(object.shape), static_cast<SphereFit>(index));
        balls[index] = {viewpoint.projection().flat(ball.center), ball.radius};
        picture.frame = united(picture.frame, boundsOf(balls[index]));
    }
    for (std::size_t index = 0; index < balls.size(); ++index) {
        picture.volume = balls[index];
        m_sphereFits[index]->setPicture(picture);
        m_sphereFits[index]->setText(titles[index], {tr("radius %1").arg(roughText(balls[index].radius))});
    }
}

void VolumeSection::showBoxForms()
{
    const Object* object = selected();
    if (!object)
        return;
    const Scene& scene = m_workspace.document.scene();
    const Point place = m_workspace.sight().locatorIn(scene).placeOrStartOf(
        *m_workspace.document.selection().objects.begin());
    const Bounds box = boundsOf(geometryOf(object->shape, place));
    const auto sized = toSized(box);
    const auto centered = toCentered(box);
    const std::array values{box.min, box.max, sized.min, sized.size, centered.center, centered.halfSize};
    // Enough to show a small part of the box, and no rounding error.
    const double precision = longestSideOf(box) / 10'000;
    for (std::size_t index = 0; index < values.size(); ++index) {
        QStringList numbers;
        for (int axis = 0; axis < scene.dimensions(); ++axis)
            numbers.append(coordinateText(values[index][axis], precision));
        m_boxNumbers[index]->setText(numbers.join(", "));
    }
}

} // namespace gridtune::ui

#include "ui/simulation/outside_watch.hpp"

#include "core/formats/recording/recorded_scene.hpp"

namespace gridtune::ui {

OutsideWatch::OutsideWatch(const Document& document) : m_checked(document.snapshot())
{
    // Loading has counted them already.
    connect(&document, &Document::replaced, this, [this, &document] {
        m_job.cancel();
        m_checked = document.snapshot();
    });
    connect(&document, &Document::sceneChanged, this, [this, &document] { check(document.snapshot()); });
}

void OutsideWatch::check(const SceneSnapshot& scene)
{
    const SceneSnapshot before = std::exchange(m_checked, scene);
    if (!scene->recording || (scene->world == before->world && scene->recording == before->recording))
        return;
    m_job.replace([this, scene](const Job::Link& link) {
        link.post([this, warnings = outsideWorldWarnings(*scene)] {
            const QString note = warnings.empty() ? QString() : sentenceOf({warnings.front()});
            emit counted(note, std::exchange(m_note, note));
        });
    });
}

} // namespace gridtune::ui

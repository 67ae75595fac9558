#include "ui/files/recovery.hpp"

#include "ui/document/document.hpp"

namespace gridtune::ui {

Recovery::Recovery(std::function<std::vector<UnsavedScene>()> unsavedScenes)
    : m_unsavedScenes(std::move(unsavedScenes))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(1000);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
}

void Recovery::updateSoon()
{
    if (!m_delay.isActive())
        m_delay.start();
}

void Recovery::update()
{
    std::vector<std::shared_ptr<RecoveryCopy>> copies;
    std::vector<SceneSnapshot> scenes;
    for (const UnsavedScene& unsaved : m_unsavedScenes()) {
        copies.push_back(takeCopyOf(unsaved.file));
        scenes.push_back(unsaved.scene);
    }
    discardAll();
    m_copies = copies;
    m_job.follow([this, copies, scenes](const Job::Link& link) {
        Result<> outcome;
        for (std::size_t i = 0; i < copies.size(); ++i) {
            if (auto written = copies[i]->write(scenes[i]); !written)
                outcome = std::move(written);
        }
        link.post([this, outcome] { report(outcome); });
    });
}

void Recovery::discardAll()
{
    m_delay.stop();
    for (const std::shared_ptr<RecoveryCopy>& copy : std::exchange(m_copies, {}))
        copy->discard();
}

std::shared_ptr<RecoveryCopy> Recovery::takeCopyOf(const DocumentFile& file)
{
    const auto found = std::ranges::find(m_copies, file, &RecoveryCopy::file);
    if (found == m_copies.end())
        return std::make_shared<RecoveryCopy>(file);
    std::shared_ptr<RecoveryCopy> copy = std::move(*found);
    m_copies.erase(found);
    return copy;
}

void Recovery::report(const Result<>& written)
{
    if (!std::exchange(m_isFailing, !written) && m_isFailing)
        emit failed(messageOf(written.error()));
}

} // namespace gridtune::ui

#include "ui/simulation/tuner.hpp"

#include <QDeadlineTimer>

namespace gridtune::ui {

std::function<void(Progress)> progressReporter(const Job::Link& link, std::function<void(Progress)> show)
{
    constexpr int interval = 100;
    return [link, show = std::move(show), next = QDeadlineTimer(interval)](Progress progress) mutable {
        if (!next.hasExpired())
            return;
        next.setRemainingTime(interval);
        link.post([show, progress] { show(progress); });
    };
}

void Tuner::setOptions(TuneOptions options)
{
    if (std::exchange(m_options, std::move(options)) != m_options)
        followOptions();
}

std::function<void(Progress)> Tuner::reporterFor(const Job::Link& link)
{
    return progressReporter(link, [this](Progress progress) {
        m_progress = progress;
        emit changed();
    });
}

} // namespace gridtune::ui

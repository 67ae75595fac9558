#include "ui/simulation/tuner.hpp"

#include <QDeadlineTimer>

namespace gridtune::ui {

void Tuner::setOptions(TuneOptions options)
{
    if (std::exchange(m_options, std::move(options)) != m_options)
        followOptions();
}

std::function<void(Progress)> Tuner::reporterFor(const Job::Link& link)
{
    constexpr int interval = 100;
    return [this, link, next = QDeadlineTimer(interval)](Progress progress) mutable {
        if (!next.hasExpired())
            return;
        next.setRemainingTime(interval);
        link.post([this, progress] {
            m_progress = progress;
            emit changed();
        });
    };
}

} // namespace gridtune::ui

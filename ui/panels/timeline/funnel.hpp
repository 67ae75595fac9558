#pragma once

#include "core/targets/pipeline.hpp"

#include <QCoreApplication>

class QGridLayout;
class QLabel;
class QProgressBar;

namespace gridtune::ui {

/// The rows from all pairs down to collisions: for each a name, a bar, a count and a difference.
/// In a game that makes no pairs, they go from its queries to their results instead.
class Funnel {
    Q_DECLARE_TR_FUNCTIONS(Funnel)

public:
    /// Adds its widgets to four columns of `grid`, which then owns them.
    Funnel(QGridLayout& grid, int firstRow);

    void showStages(Volume volume, bool withDifferences);
    /// Either may be null. The differences are from `other`.
    void showCounts(const FrameCounts* counts, const FrameCounts* other);
    bool isAboutQueries() const { return m_isAboutQueries; }

private:
    struct Stage {
        QLabel* name = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* count = nullptr;
        QLabel* difference = nullptr;
    };

    void labelStages();

    std::array<Stage, 5> m_stages;
    Volume m_volume = Volume::Aabb;
    bool m_withDifferences = false;
    bool m_isAboutQueries = false;
};

} // namespace gridtune::ui

#pragma once

#include "ui/simulation/drop_in_timer.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// What Export says of its files and of their timing.
class ExportWords {
    Q_DECLARE_TR_FUNCTIONS(ExportWords)

public:
    /// "Octree drop-in"
    static QString title(const TargetKind& target, int dimensions);
    /// "Choose C# as the language"
    static QString languagesOf(const TargetKind& target, int dimensions);
    /// "Cell size 32, update what moved"
    static QString setting(const TargetChoice& choice);
    /// "For quadtree-ts at depth 4, limit 10"
    static QString config(const Result<TargetChoice>& choice);
    static QString cost(const TuningOption& option);
    /// "2.1× faster", or nothing unless it is clearly the faster one.
    static QString gain(const TuningOption& option, const DropInTimes& times);

    // These are sentences.
    static QString progress(const ExportFormat& language);
    static QString timing(const TuningOption& option, const DropInTimes& times);
    static QString failure(Error error);
};

} // namespace gridtune::ui

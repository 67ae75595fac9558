#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/formats/recording/table_head.hpp"
#include "core/formats/text/columns.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

/// Where a recording's rows are, and what their fields mean.
struct TableLayout {
    std::optional<char> separator;
    Columns columns;
    std::size_t firstLine = 1;   ///< Titles come before it.
    std::size_t headerWidth = 0; ///< In fields, or 0 if rows are not held to one.
};

/// From the options' list of columns, or else from the header. It never guesses what a column means.
Result<TableLayout> findLayout(const TableHead& head, const ImportOptions& options, ImportReport& report);

/// Lists the names that have no role.
void remarkOnIgnored(std::span<const std::string> names, const Columns& columns, ImportReport& report);

/// That of the options, or else of a name such as "angle (rad)".
std::optional<AngleUnit> statedAngleUnit(std::span<const std::string> names, const Columns& columns,
                                         const ImportOptions& options);

/// The columns for JSON rows that have gained keys. Fails if the rows so far should have had those too.
/// Only objects need an id.
Result<Columns> withLateKeys(const Columns& before, std::span<const std::string> keys, bool is3d,
                             bool hasObjects);

} // namespace gridtune

#pragma once

#include "core/formats/recording.hpp"
#include "core/formats/table.hpp"
#include "core/formats/table_layout.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

/// Reads the values of a recording's rows, one row at a time.
class RowParser {
public:
    struct Values {
        std::variant<Ball, Bounds> shape;
        double frame = 0;
        std::string_view id;    ///< In the row. Empty without an id column.
        std::string_view layer; ///< In the row, or else the default layer.
    };

    RowParser(TableLayout layout, ImportOptions options)
        : m_layout(std::move(layout)), m_options(std::move(options))
    {
    }

    /// The error makes it a bad row.
    Result<Values> parse(const TextRow& row);
    /// What the rows so far give the user cause to know.
    Warnings notes() const;

private:
    void checkWidth();
    std::variant<Ball, Bounds> shape();
    Bounds corners();
    /// Of the roles like `first` along each axis.
    Point point(Role first);
    int dimensions() const { return m_options.is3d ? 3 : 2; }
    std::string_view text(Role role) const;
    double number(Role role);
    double coordinate(Role role);
    void reject(std::string cause, std::optional<Role> role = {});
    void watchZ();

    TableLayout m_layout;
    ImportOptions m_options;
    const TextRow* m_row = nullptr;
    std::optional<Error> m_error; ///< The first in this row.
    char m_decimalMark = 0;       ///< The first that the file used.
    std::optional<double> m_firstZ;
    bool m_zVaries = false;
    bool m_hasSizeless = false;
};

} // namespace gridtune

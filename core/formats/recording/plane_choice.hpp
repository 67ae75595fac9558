#pragma once

#include "core/formats/recording/row_parser.hpp"

namespace gridtune {

/// Finds the plane of a 2D recording whose options name none. A pipe can be read only once, so for as long
/// as y is constant, each row is read on xz as well. Only objects decide, since a ray may start at any
/// height.
class PlaneChoice {
public:
    PlaneChoice(const TableLayout& layout, const ImportOptions& options);

    void setColumns(const Columns& columns) { m_onXz.setColumns(columns); }
    /// For each row that is kept, once `onXy` has parsed it.
    void add(const TextRow& row, RowKind kind, const RowParser& onXy);
    /// Moves the rows to xz if that is their plane. Gives the plane, if there was a choice to make.
    Result<std::optional<Plane>> finish(PackedRows& objects, PackedRows& queries, ImportReport& report) const;

private:
    /// Whether a column has held more than one number.
    class Variation {
    public:
        void add(std::string_view cell);
        bool varies() const { return m_varies; }

    private:
        std::string m_firstText;
        std::optional<double> m_first;
        bool m_varies = false;
    };

    bool m_isOpen;
    RowParser m_onXz;
    Variation m_y;
    Variation m_z;
    std::deque<PackedRows::Extent> m_objectsAlongZ;
    std::deque<PackedRows::Extent> m_queriesAlongZ;
    std::optional<Error> m_errorOnXz; ///< The first.
};

} // namespace gridtune

#include "core/formats/recording/plane_choice.hpp"

#include "core/formats/text/field.hpp"

namespace gridtune {

PlaneChoice::PlaneChoice(const TableLayout& layout, const ImportOptions& options)
    : m_isOpen(!options.is3d && !options.plane && layout.columns.has(layout.columns.positionAlong(2))),
      m_onXz(layout, withFallback({.plane = Plane::Xz}, options))
{
}

void PlaneChoice::Variation::add(std::string_view cell)
{
    if (m_varies || cell == m_firstText)
        return;
    const auto number = parseNumber(cell);
    if (!m_first && number) {
        m_firstText = cell;
        m_first = *number;
    }
    // A number with grouped thousands does not parse here.
    m_varies = m_first && (number ? *number != *m_first : isNumberInAnyForm(cell));
}

void PlaneChoice::add(const TextRow& row, RowKind kind, const RowParser& onXy)
{
    if (!m_isOpen)
        return;
    if (!isQueryRow(kind)) {
        m_y.add(onXy.shapes().positionText(1));
        m_z.add(onXy.shapes().positionText(2));
    }
    if (m_y.varies() || m_errorOnXz) {
        m_objectsAlongZ.clear();
        m_queriesAlongZ.clear();
        return;
    }
    if (const auto values = m_onXz.parse(row))
        (isQueryRow(kind) ? m_queriesAlongZ : m_objectsAlongZ)
            .push_back(PackedRows::extentOf(values->shape, 1));
    else
        m_errorOnXz = values.error();
}

Result<std::optional<Plane>> PlaneChoice::finish(PackedRows& objects, PackedRows& queries,
                                                 ImportReport& report) const
{
    if (!m_z.varies())
        return std::nullopt;
    if (m_y.varies()) {
        report.doubt("the z column varies, but only x and y are read",
                     "add --3d to read it too, or --plane xz if y is up");
        return Plane::Xy;
    }
    if (m_errorOnXz) {
        Error error = *m_errorOnXz;
        error.remedy = "y is constant and z varies, so choose the axes with --plane xy or xz";
        return fail(error);
    }
    ImportReport saidAlready;
    return m_onXz.finish(saidAlready).map([&] {
        objects.replaceY(m_objectsAlongZ);
        queries.replaceY(m_queriesAlongZ);
        report.doubt("y is constant and z varies, so x and z are read",
                     "add --plane xy to read x and y, or --3d to read all three");
        return std::optional(Plane::Xz);
    });
}

} // namespace gridtune

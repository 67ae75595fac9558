#include "ui/teaching/phrases.hpp"

#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

QString shortened(std::string_view name)
{
    constexpr qsizetype longest = 28;
    const QString text = toText(name).simplified();
    return (text.size() > longest ? text.first(longest - 1) + u'…' : text).toHtmlEscaped();
}

QString anchor(const QStringList& address, const QString& text)
{
    return QStringLiteral(R"(<a href="%1" style="text-decoration: none">%2</a>)")
        .arg(address.join('/'), text);
}

QString tupleOf(const QStringList& numbers)
{
    return '(' + numbers.join(QStringLiteral(",&nbsp;")) + ')';
}

constexpr std::size_t mostCells = 4;

} // namespace

QString Phrases::objects(std::size_t count)
{
    return count == 1 ? tr("1 object") : tr("%1 objects").arg(countText(count));
}

QString Phrases::cells(std::size_t count)
{
    return count == 1 ? tr("1 cell") : tr("%1 cells").arg(countText(count));
}

QString Phrases::manyCells(double count)
{
    return count < 1e15 ? cells(static_cast<std::size_t>(count)) : tr("%1 cells").arg(roughText(count));
}

QString Phrases::objectsForm(std::size_t count)
{
    return count == 1 ? tr("Object %1.") : tr("Objects %1.");
}

QString Phrases::listOf(std::size_t count, std::size_t most, const std::function<QString(std::size_t)>& item)
{
    QStringList items;
    for (std::size_t index = 0; index < std::min(count, most); ++index)
        items.append(item(index));
    const QString list = items.join(QStringLiteral(", "));
    return count > most ? tr("%1 and %2 more").arg(list, countText(count - most)) : list;
}

QString Phrases::number(double value)
{
    // No exponent for an everyday size, and no tail of digits on a large one.
    return std::abs(value) >= 1e5 ? QString::number(value, 'f', 1) : QString::number(value + 0.0, 'g', 6);
}

QString Phrases::point(Point point) const
{
    QStringList numbers;
    for (int axis = 0; axis < m_findings.shown->scene->dimensions(); ++axis)
        numbers.append(number(point[axis]));
    return tupleOf(numbers);
}

QString Phrases::indexOf(const Region& cell) const
{
    QStringList numbers;
    for (int axis = 0; axis < m_findings.shown->scene->dimensions(); ++axis)
        numbers.append(QString::number(cell.index[axis]));
    return tupleOf(numbers);
}

QString Phrases::cellName(const Region& cell) const
{
    if (const StructureTraits& traits = m_findings.answer.traits; !traits.isTree())
        return traits.isHash() ? tr("cell&nbsp;%1").arg(indexOf(cell)) : tr("the list");
    return cell.depth == 0 ? tr("the root") : tr("%1 at depth&nbsp;%2").arg(indexOf(cell)).arg(cell.depth);
}

QString Phrases::reason(const Region& cell) const
{
    const TreeSetting& setting = m_findings.answer.traits.setting;
    const Outcome outcome = outcomeOf(cell, setting);
    // In the order of Outcome.
    const std::array forms{tr("%1, over the limit of %2, at depth %3 of %4"),
                           tr("%1, within the limit of %2, at depth %3 of %4"),
                           tr("%1, over the limit of %2, but at depth %3 of %4"),
                           tr("%1, within the limit of %2, but at depth %3 with a min depth of %4")};
    return forms[static_cast<std::size_t>(outcome)]
        .arg(objects(cell.count), countText(setting.cellLimit))
        .arg(cell.depth)
        .arg(outcome == Outcome::ForcedSplit ? setting.minDepth : setting.maxDepth);
}

QString Phrases::bodyName(BodyIndex body) const
{
    return shortened(nameOf(*m_findings.shown->scene, m_findings.shown->result.frame.bodies[body]));
}

QString Phrases::layerName(Layer layer) const
{
    return shortened(m_findings.shown->result.frame.layers.name(layer));
}

QString Phrases::dropReason(BodyIndex body) const
{
    return dropCauseOf(m_findings.shown->result.frame.bodies[body]) == DropCause::Outside
               ? tr("Its circle lies outside the world, so it reaches no child.")
               : tr("It lies flat on a midline, so no child takes it.");
}

QString Phrases::growth() const
{
    const Point growth = m_findings.answer.traits.queryGrowth;
    return growth == Point() ? QString()
                             : tr("This tree stores objects by their centres, so it grows the query by the "
                                  "largest half-size, %1.")
                                   .arg(point(growth));
}

/// It shows the last one's name.
QString Phrases::linkTo(std::initializer_list<BodyIndex> bodies) const
{
    QStringList address{"bodies"};
    for (const BodyIndex body : bodies) {
        const BodyKey key =
            BodyKey::of(*m_findings.shown->scene, m_findings.shown->result.frame.bodies[body]);
        address << QString::number(static_cast<int>(key.origin))
                << QByteArray::fromStdString(key.name).toHex();
    }
    return anchor(address, bodyName(*std::prev(bodies.end())));
}

QString Phrases::bodyLinks(const std::vector<BodyIndex>& bodies) const
{
    return listOf(bodies.size(), mostBodies, [&](std::size_t index) { return linkTo({bodies[index]}); });
}

QString Phrases::pairLinks(BodyIndex subject, const std::vector<BodyIndex>& others) const
{
    return listOf(others.size(), mostBodies,
                  [&](std::size_t index) { return linkTo({subject, others[index]}); });
}

QString Phrases::queryLinks(const std::vector<std::uint32_t>& queries)
{
    return listOf(queries.size(), mostBodies, [&](std::size_t index) {
        return anchor({"query", QString::number(queries[index])}, tr("query&nbsp;%1").arg(queries[index]));
    });
}

QString Phrases::cellLinks(const std::vector<CellIndex>& cells) const
{
    return listOf(cells.size(), mostCells, [&](std::size_t index) {
        const Region& cell = (*m_findings.answer.cells)[cells[index]];
        QStringList address{"cell", QString::number(cell.depth)};
        for (int axis = 0; axis < axisCount; ++axis)
            address << QString::number(cell.index[axis]);
        return anchor(address, cellName(cell));
    });
}

Question Phrases::questionOf(const QString& link)
{
    const QStringList parts = link.split('/');
    if (parts.front() == "cell")
        return Region{{parts[2].toLongLong(), parts[3].toLongLong(), parts[4].toLongLong()},
                      static_cast<std::uint8_t>(parts[1].toUShort())};
    if (parts.front() == "query")
        return QueryKey{parts[1].toUInt()};
    std::vector<BodyKey> keys;
    for (qsizetype part = 1; part + 1 < parts.size(); part += 2)
        keys.push_back({static_cast<Origin>(parts[part].toInt()),
                        QByteArray::fromHex(parts[part + 1].toLatin1()).toStdString()});
    return keys;
}

} // namespace gridtune::ui

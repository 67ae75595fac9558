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

template <class Link>
QString listOf(const std::vector<std::uint32_t>& items, std::size_t most, const Link& link)
{
    QStringList links;
    for (const std::uint32_t item : std::span(items).first(std::min(items.size(), most)))
        links.append(link(item));
    const QString list = links.join(QStringLiteral(", "));
    return items.size() > most ? Phrases::tr("%1 and %2 more").arg(list, countText(items.size() - most))
                               : list;
}

constexpr std::size_t mostBodies = 10;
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
    return '(' + numbers.join(QStringLiteral(",&nbsp;")) + ')';
}

QString Phrases::indexOf(const Region& cell) const
{
    return point(widened(cell.index));
}

QString Phrases::cellName(const Region& cell) const
{
    return cell.depth == 0 ? tr("the root") : tr("%1 at depth&nbsp;%2").arg(indexOf(cell)).arg(cell.depth);
}

QString Phrases::reason(const Region& cell) const
{
    const Setting setting = m_findings.answer.setting;
    // In the order of Outcome.
    const std::array forms{tr("%1, over the limit of %2, at depth %3 of %4"),
                           tr("%1, within the limit of %2, at depth %3 of %4"),
                           tr("%1, over the limit of %2, but at depth %3 of %4")};
    return forms[static_cast<std::size_t>(outcomeOf(cell, setting))]
        .arg(objects(cell.count), countText(setting.cellLimit))
        .arg(cell.depth)
        .arg(setting.maxDepth);
}

QString Phrases::bodyName(BodyIndex body) const
{
    const std::vector<Body>& bodies = m_findings.shown->result.frame.bodies;
    return body == bodies.size() ? tr("the probe")
                                 : shortened(nameOf(*m_findings.shown->scene, bodies[body]));
}

QString Phrases::layerName(BodyIndex body) const
{
    const Frame& frame = m_findings.shown->result.frame;
    return shortened(frame.layers.name(frame.bodies[body].layer));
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
    return listOf(bodies, mostBodies, [&](BodyIndex body) { return linkTo({body}); });
}

QString Phrases::pairLinks(BodyIndex subject, const std::vector<BodyIndex>& others) const
{
    if (subject == m_findings.shown->result.frame.bodies.size())
        return bodyLinks(others);
    return listOf(others, mostBodies, [&](BodyIndex other) { return linkTo({subject, other}); });
}

QString Phrases::cellLinks(const std::vector<CellIndex>& cells) const
{
    return listOf(cells, mostCells, [&](CellIndex index) {
        const Region& cell = (*m_findings.answer.tree)[index];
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
        return Region{{parts[2].toUShort(), parts[3].toUShort(), parts[4].toUShort()},
                      static_cast<std::uint8_t>(parts[1].toUShort())};
    std::vector<BodyKey> keys;
    for (qsizetype part = 1; part + 1 < parts.size(); part += 2)
        keys.push_back({static_cast<Origin>(parts[part].toInt()),
                        QByteArray::fromHex(parts[part + 1].toLatin1()).toStdString()});
    return keys;
}

} // namespace gridtune::ui

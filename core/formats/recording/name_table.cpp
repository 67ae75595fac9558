#include "core/formats/recording/name_table.hpp"

#include "core/base/limits.hpp"

namespace gridtune {
namespace {

/// A bucket holds a name's number, and above that some bits of its hash, which spare most looks at the text.
constexpr std::uint32_t numberBits = (1U << 25) - 1;
static_assert(limits::rows < numberBits);

std::size_t hashOf(std::string_view name)
{
    return std::hash<std::string_view>()(name);
}

std::uint32_t tagOf(std::size_t hash)
{
    return static_cast<std::uint32_t>(hash) & ~numberBits;
}

} // namespace

std::uint32_t NameTable::numberOf(std::string_view name)
{
    // Rows mostly repeat the name before them, or follow the order of the frame before. Neither needs a hash.
    for (const std::uint32_t likely : {m_latest + 1, m_latest}) {
        if (likely < size() && nameOf(likely) == name)
            return m_latest = likely;
    }
    if (2 * std::size_t{size()} >= m_buckets.size())
        grow();
    const std::size_t hash = hashOf(name);
    std::uint32_t& bucket = m_buckets[bucketFor(name, hash)];
    if (bucket == none) {
        bucket = tagOf(hash) | size();
        m_text += name;
        m_starts.push_back(static_cast<std::uint32_t>(m_text.size()));
    }
    return m_latest = bucket & numberBits;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const
{
    const std::uint32_t bucket = m_buckets[bucketFor(name, hashOf(name))];
    return bucket == none ? std::nullopt : std::optional(bucket & numberBits);
}

std::size_t NameTable::bucketFor(std::string_view name, std::size_t hash) const
{
    for (std::size_t probe = hash;; ++probe) {
        const std::size_t place = probe & (m_buckets.size() - 1);
        const std::uint32_t bucket = m_buckets[place];
        if (bucket == none || ((bucket & ~numberBits) == tagOf(hash) && nameOf(bucket & numberBits) == name))
            return place;
    }
}

void NameTable::grow()
{
    m_buckets = std::vector(2 * m_buckets.size(), none);
    for (std::uint32_t number = 0; number < size(); ++number) {
        const std::size_t hash = hashOf(nameOf(number));
        m_buckets[bucketFor(nameOf(number), hash)] = tagOf(hash) | number;
    }
}

} // namespace gridtune

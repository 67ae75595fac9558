#include "core/formats/recording/name_table.hpp"

namespace gridtune {

std::uint32_t NameTable::numberOf(std::string_view name)
{
    // Rows mostly repeat the name before them, or follow the order of the frame before. Neither needs a hash.
    for (const std::uint32_t likely : {m_latest + 1, m_latest}) {
        if (likely < size() && nameOf(likely) == name)
            return m_latest = likely;
    }
    if (2 * std::size_t{size()} >= m_buckets.size())
        grow();
    std::uint32_t& bucket = bucketOf(name);
    if (bucket == none) {
        bucket = size();
        m_text += name;
        m_starts.push_back(static_cast<std::uint32_t>(m_text.size()));
    }
    return m_latest = bucket;
}

std::uint32_t& NameTable::bucketOf(std::string_view name)
{
    for (std::size_t probe = std::hash<std::string_view>()(name);; ++probe) {
        std::uint32_t& bucket = m_buckets[probe & (m_buckets.size() - 1)];
        if (bucket == none || nameOf(bucket) == name)
            return bucket;
    }
}

void NameTable::grow()
{
    m_buckets = std::vector(2 * m_buckets.size(), none);
    for (std::uint32_t number = 0; number < size(); ++number)
        bucketOf(nameOf(number)) = number;
}

} // namespace gridtune

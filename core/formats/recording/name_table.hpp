#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridtune {

/// Numbers names in the order of their first appearance. Each costs about 20 bytes beside its text, a
/// fifth of what a map and a list of strings take, and a recording may have as many names as rows.
class NameTable {
public:
    /// Adds the name if it is new.
    std::uint32_t numberOf(std::string_view name);
    std::optional<std::uint32_t> find(std::string_view name) const;
    std::string_view nameOf(std::uint32_t number) const
    {
        return std::string_view(m_text).substr(m_starts[number], m_starts[number + 1] - m_starts[number]);
    }
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_starts.size()) - 1; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The bucket that has the name, or else is the empty one for it.
    std::size_t bucketFor(std::string_view name, std::size_t hash) const;
    void grow();

    std::string m_text; ///< All names, end to end. A file's limit keeps it under 4 GiB.
    std::vector<std::uint32_t> m_starts{0};
    std::vector<std::uint32_t> m_buckets = std::vector(16, none); ///< At most half full, and a power of two.
    std::uint32_t m_latest = 0;
};

} // namespace gridtune

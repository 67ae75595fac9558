#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gridtune {

/// The keys of one item of a scene file that gridtune has no use for, kept so that saving writes them again.
/// Copies share them, and having none allocates nothing.
class UnknownKeys {
public:
    /// A key, and its value as JSON text on one line.
    using Member = std::pair<std::string, std::string>;

    UnknownKeys() = default;
    explicit UnknownKeys(std::vector<Member> members)
    {
        if (!members.empty())
            m_members = std::make_shared<const std::vector<Member>>(std::move(members));
    }

    /// In the order of the file.
    std::span<const Member> members() const { return m_members ? *m_members : std::span<const Member>(); }

    bool operator==(const UnknownKeys& other) const { return std::ranges::equal(members(), other.members()); }

private:
    std::shared_ptr<const std::vector<Member>> m_members;
};

} // namespace gridtune

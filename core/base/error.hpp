#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridtune {

/// Bad input: what is wrong and where. Code fills in the parts it knows, and its callers the rest.
struct Error {
    std::string cause;
    std::string place{};  ///< Such as "objects[3].radius", "frame 12" or "--depth".
    std::size_t line = 0; ///< From 1, or 0 if there is none.
    std::string file{};
    std::string remedy{}; ///< Names an option, so the editor leaves it out where it offers a control.

    /// "wave.gridtune:12: objects[3].radius: must not be negative", without the parts that are unknown.
    std::string message() const;
    Error inFile(const std::string& name) const;
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(std::string cause, std::string place = {}, std::size_t line = 0)
{
    return fail(Error{std::move(cause), std::move(place), line});
}

/// What work gives once it has been told to stop.
inline tl::unexpected<Error> cancelled()
{
    return fail("the work was cancelled");
}

/// What the user should know about input that was accepted.
using Warnings = std::vector<std::string>;

/// Text from a user, made safe for a message: in quotes, cut short, and with no control characters.
std::string inQuotes(std::string_view text);

/// 1234567 as "1,234,567", in every locale.
std::string withCommas(std::uint64_t number);

/// "over the limit of 1,000 frames"
std::string overLimit(std::uint64_t limit, std::string_view what);

} // namespace gridtune

#include "core/formats/recording/json_cells.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_scan.hpp"
#include "core/scene/space.hpp"

#include <nlohmann/json.hpp>

namespace gridtune {
namespace {

class Flattener final : public nlohmann::json::json_sax_t {
public:
    explicit Flattener(JsonRow& row) : m_row(row) {}

    bool null() override { return take({}); }
    bool boolean(bool value) override { return take(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
    bool string(string_t& value) override { return take(value); }
    bool binary(binary_t& /*value*/) override { return take({}); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool number_float(number_float_t /*value*/, const string_t& text) override
    {
        // The library puts the C locale's mark into the text.
        std::string digits = text;
        std::ranges::replace(digits, ',', '.');
        return take(std::move(digits));
    }

    bool key(string_t& key) override
    {
        constexpr std::size_t longest = 100;
        nameValue(std::string_view(key).substr(0, longest));
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        return reject(jsonSyntaxCause(error.what()));
    }

private:
    /// Where the values of a level go. Those of items in any deeper list go nowhere, since columns for
    /// the first, the second and so on would never be what is meant.
    enum class Owner { Row, Item, Nobody };

    struct Level {
        bool isArray = false;
        Owner owner = Owner::Row;
        std::string path{};
        std::size_t items = 0;
        bool hasItemRows = false;
    };

    void nameValue(std::string_view name)
    {
        const std::string& path = m_levels.back().path;
        m_key.assign(path).append(path.empty() ? "" : ".").append(name);
    }

    /// The items of a nested array are taken for those of a vector, unless it is itself one of several rows.
    void countItem()
    {
        if (!m_levels.back().isArray || m_row.isList)
            return;
        const std::size_t item = m_levels.back().items++;
        const bool isRow = m_levels.size() > 1 && m_levels[m_levels.size() - 2].isArray;
        nameValue(item < axisNames.size() && !isRow ? std::string(1, axisNames[item])
                                                    : std::to_string(item + 1));
    }

    void addCell(const std::string& key, std::string value)
    {
        if (const Owner owner = m_levels.back().owner; owner != Owner::Nobody)
            (owner == Owner::Row ? m_row.cells : m_row.lists.back().items.back())
                .push_back({key, std::move(value)});
    }

    /// For an object or an array that opens in an array.
    Owner startItem()
    {
        Level& array = m_levels.back();
        const bool isMemberOfRow = m_levels.size() == 2;
        if (!std::exchange(array.hasItemRows, true)) {
            addCell(array.path, {});
            if (isMemberOfRow)
                m_row.lists.push_back({array.path});
        }
        if (isMemberOfRow)
            m_row.lists.back().items.emplace_back();
        return isMemberOfRow ? Owner::Item : Owner::Nobody;
    }

    bool open(bool isArray)
    {
        if (m_levels.empty()) {
            m_row.isList = isArray;
            m_levels.push_back({isArray});
            return true;
        }
        // The parse goes on, to see whether the row is too deep as well.
        if (m_row.isList)
            reject("a row that is a list may hold only plain values");
        countItem();
        const bool isItem = m_levels.back().isArray && !m_row.isList;
        m_levels.push_back(isItem ? Level{isArray, startItem()}
                                  : Level{isArray, m_levels.back().owner, m_key});
        m_row.isTooDeep = m_levels.size() > limits::nesting;
        return !m_row.isTooDeep;
    }

    bool close()
    {
        m_levels.pop_back();
        return true;
    }

    bool take(std::string value)
    {
        if (m_levels.empty())
            return reject("a row must be an object or a list");
        countItem();
        addCell(m_key, std::move(value));
        return true;
    }

    bool reject(std::string cause)
    {
        m_row.problem = std::move(cause);
        return false;
    }

    JsonRow& m_row;
    std::vector<Level> m_levels;
    std::string m_key;
};

} // namespace

JsonRow parseJsonRow(std::string_view text)
{
    constexpr std::size_t usualCells = 8;
    JsonRow row;
    row.cells.reserve(usualCells);
    Flattener flattener(row);
    nlohmann::json::sax_parse(text, &flattener);
    return row;
}

} // namespace gridtune

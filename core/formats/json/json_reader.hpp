#pragma once

#include "core/formats/json/json_scan.hpp"
#include "core/formats/json/json_source.hpp"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <unordered_set>

namespace gridtune {

class JsonValue;

/// A parsed JSON text. It keeps the first error that its values meet, so a reader can go straight
/// through and ask once at the end.
class JsonDocument {
public:
    /// Refuses what `scanJson` does. Both arguments must outlive the document.
    JsonDocument(std::string_view text, std::span<const JsonListLimit> listLimits);
    ~JsonDocument();

    /// Its bulky lists are empty.
    JsonValue root();
    /// Visits the objects of a bulky list, up to the first error. Each lasts only for its visit.
    void forEachItem(const char* key, const std::function<void(const JsonValue&)>& visit);
    /// `place` is a path such as "objects[3].radius". The error gets that value's line.
    void reject(std::string cause, std::string place);
    const std::optional<Error>& error() const { return m_error; }
    /// Names the keys that nothing has asked for, and says their `fate`.
    Warnings unknownKeys(std::string_view fate) const;

private:
    friend class JsonValue;

    /// What is parsed at once: the root, or an item of a bulky list.
    struct Part {
        const nlohmann::json* value = nullptr;
        std::string_view text{};
        std::unordered_set<const nlohmann::json*> asked{};
        JsonSources sources{}; ///< Empty until one is needed.
    };

    /// Of a member in the current part.
    std::string_view sourceOf(const nlohmann::json& member);

    std::string_view m_text;
    std::span<const JsonListLimit> m_listLimits;
    BulkyLists m_bulky;
    std::map<std::string, std::string> m_unknownInItems;
    std::map<std::string, std::string> m_explanations; ///< Of the unknown keys in an object, by its path.
    std::string m_rootText;                            ///< With the bulky lists empty.
    std::unique_ptr<nlohmann::json> m_root;
    Part m_part;
    std::optional<Error> m_error;
};

/// A value in a document, which may be absent. Asking for the wrong type is an error in the
/// document, and gives an empty answer.
class JsonValue {
public:
    JsonValue(JsonDocument& document, const nlohmann::json* value, std::string path)
        : m_document(&document), m_value(value), m_path(std::move(path))
    {
    }

    explicit operator bool() const { return m_value != nullptr; }
    bool isNumber() const;
    bool isText() const;
    bool isList() const;
    /// Whether the key is there, and true or false. That does not make it a known key.
    bool hasFlag(const char* key) const;
    bool isObject() const;

    JsonValue operator[](const char* key) const;
    JsonValue required(const char* key) const;
    /// None if the value is absent.
    std::vector<JsonValue> items() const;
    /// A list of whole numbers of 32 bits, without the cost of a `JsonValue` for each.
    std::vector<std::uint32_t> unsignedItems() const;
    double number() const;
    /// The digits of a whole number of any size.
    std::string digits() const;
    std::string text() const;
    bool flag() const;
    /// The keys of an object that nothing has asked for so far, in the order of the text. Each comes with
    /// its value as it was written, but on one line. None if the value is absent.
    std::vector<std::pair<std::string, std::string>> unknownMembers() const;

    /// The warning about an unknown key of this object will give its line, and end with `text`.
    void explainUnknownKeys(std::string text) const;
    void reject(std::string cause) const { m_document->reject(std::move(cause), m_path); }

    /// The result's value, or else an empty one and an error here.
    template <class T>
    T take(const Result<T>& result) const
    {
        if (result)
            return *result;
        reject(result.error().cause);
        return {};
    }

private:
    bool expect(bool (nlohmann::json::*isRightType)() const, std::string_view type) const;

    JsonDocument* m_document;
    const nlohmann::json* m_value;
    std::string m_path;
};

} // namespace gridtune

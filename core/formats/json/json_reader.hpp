#pragma once

#include "core/formats/json/json_scan.hpp"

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

    std::string_view m_text;
    std::span<const JsonListLimit> m_listLimits;
    BulkyLists m_bulky;
    std::map<std::string, std::string> m_unknownInItems;
    std::unique_ptr<nlohmann::json> m_root;
    std::unordered_set<const nlohmann::json*> m_asked;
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

    JsonValue operator[](const char* key) const;
    JsonValue required(const char* key) const;
    /// None if the value is absent.
    std::vector<JsonValue> items() const;
    double number() const;
    /// The digits of a whole number of any size.
    std::string digits() const;
    std::string text() const;
    bool flag() const;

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

#pragma once

#include "ui/simulation/workspace.hpp"

#include <functional>

namespace gridtune::ui {

/// One value of the scene as text, with no widget attached.
struct Field {
    /// Nothing if the selected things differ in it.
    std::function<std::optional<QString>(const Scene&, const Selection&)> read;
    std::function<Result<>(Draft&, const QString&)> write;
    QString part{};                         ///< Such as "x", where a property has two fields.
    QString prefix{};                       ///< Shown before it.
    QString placeholder{};                  ///< What an empty field means.
    QStringList choices{};                  ///< If there are any, the text is one of them.
    std::function<QStringList()> suggest{}; ///< Likely texts, for a field that takes any.
};

/// One row of a form.
struct Property {
    QString label;
    std::vector<Field> fields;
    QString help{};
    QString unit{}; ///< After its fields.
};

using Properties = std::vector<Property>;

/// Those of the selection. `workspace` must outlive them.
Properties propertiesOf(const Workspace& workspace);
Properties worldProperties(const Scene& scene);

} // namespace gridtune::ui

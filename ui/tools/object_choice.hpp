#pragma once

#include "ui/document/document.hpp"

#include <QComboBox>

namespace gridtune::ui {

/// Lists the objects that a link is likely to lead to, after some choices that are no objects.
class ObjectChoice : public QComboBox {
    Q_OBJECT

public:
    /// `others` gives those choices. The first is the default, to which it returns if the chosen one goes.
    ObjectChoice(const Document& document, std::function<QStringList()> others);

    /// The index of the chosen object in the document's scene.
    std::optional<std::size_t> object() const;
    std::optional<Name> objectId() const;
    bool isOnObject() const { return currentData().isValid(); }

signals:
    void choiceChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void addObject(const Object& object);

    const Document& m_document;
    std::function<QStringList()> m_others;
};

} // namespace gridtune::ui

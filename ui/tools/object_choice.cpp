#include "ui/tools/object_choice.hpp"

#include "core/scene/editing/linking.hpp"
#include "ui/theme/widgets.hpp"

namespace gridtune::ui {

ObjectChoice::ObjectChoice(const Document& document, std::function<QStringList()> others)
    : m_document(document), m_others(std::move(others))
{
    setFocusPolicy(Qt::TabFocus);
    addItems(m_others());
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(7);
    const auto refreshIfShown = [this] {
        if (isVisible())
            refresh();
    };
    connect(&document, &Document::historyChanged, this, refreshIfShown);
    connect(&document, &Document::selectionChanged, this, refreshIfShown);
    connect(&document, &Document::replaced, this, [this] { setCurrentIndex(0); });
    connect(this, &QComboBox::currentIndexChanged, this, &ObjectChoice::choiceChanged);
}

std::optional<std::size_t> ObjectChoice::object() const
{
    if (!isOnObject())
        return std::nullopt;
    const auto found = findObject(m_document.scene(), currentData().toByteArray().toStdString());
    return found ? std::optional(*found) : std::nullopt;
}

std::optional<Name> ObjectChoice::objectId() const
{
    const auto index = object();
    return index ? std::optional(m_document.scene().objects[*index]->id) : std::nullopt;
}

void ObjectChoice::showEvent(QShowEvent* event)
{
    refresh();
    QComboBox::showEvent(event);
}

void ObjectChoice::refresh()
{
    const Scene& scene = m_document.scene();
    std::vector<std::size_t> objects = likelyLinkTargets(scene, m_document.selection());
    const std::optional<std::size_t> chosen = object();
    if (chosen && std::ranges::count(objects, *chosen) == 0)
        objects.push_back(*chosen);
    const QString other = isOnObject() ? QString() : currentText();

    QSignalBlocker quiet(this);
    clear();
    addItems(m_others());
    setCurrentIndex(std::max(0, findText(other)));
    for (const std::size_t index : objects) {
        addObject(*scene.objects[index]);
        if (index == chosen)
            setCurrentIndex(count() - 1);
    }
    fitListOf(this);
    quiet.unblock();
    emit choiceChanged();
}

void ObjectChoice::addObject(const Object& object)
{
    constexpr int widest = 200;
    const QString id = fontMetrics().elidedText(toText(object.id.text), Qt::ElideRight, widest);
    const QString shape = toText(nameOf(object.shape.kind, m_document.scene().dimensions()));
    addItem(object.id.isNumber ? tr("%1 %2").arg(shape, id) : id, QByteArray::fromStdString(object.id.text));
}

} // namespace gridtune::ui

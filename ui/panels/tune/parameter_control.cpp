#include "ui/panels/tune/parameter_control.hpp"

#include "ui/panels/inspector/property_text.hpp"
#include "ui/theme/widgets.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>

namespace gridtune::ui {
namespace {

constexpr auto widestNumber = "0000000";

} // namespace

ParameterControl::ParameterControl(const Parameter& parameter, const QString& widestLabel)
    : m_parameter(parameter), m_row(new QHBoxLayout(this))
{
    setObjectName(toText(parameter.name));
    m_row->setContentsMargins(0, 0, 0, 0);
    QLabel* label = quietLabel(toText(parameter.label));
    label->setToolTip(toText(parameter.help));
    keepRoomFor(label, widestLabel);
    m_row->addWidget(label);
    if (parameter.scale == Parameter::Scale::Words) {
        addWords();
        return;
    }
    addSlider();
    if (parameter.scale == Parameter::Scale::Length)
        addLength();
    else
        addWholeNumber();
}

void ParameterControl::addPart(QWidget* part, const char* suffix, int stretch)
{
    part->setObjectName(objectName() + suffix);
    part->setAccessibleName(toText(m_parameter.label));
    m_row->addWidget(part, stretch);
    m_parts.append(part);
}

void ParameterControl::addWords()
{
    m_words = new QComboBox;
    m_words->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Parameter::Word& word : m_parameter.words)
        m_words->addItem(toText(word.label), toText(word.name));
    connect(m_words, &QComboBox::activated, this,
            [this](int index) { emit chosen(m_parameter.words[index].name); });
    addPart(m_words, "_choice", 1);
}

void ParameterControl::addSlider()
{
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setPageStep(2);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int stop) { emit chosen(m_scale->stops()[stop]); });
    addPart(m_slider, "_slider", 1);
}

void ParameterControl::addWholeNumber()
{
    m_wholeNumber = new QSpinBox;
    // Any number may be typed, so that one out of range gets a message instead of losing a digit.
    m_wholeNumber->setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    m_wholeNumber->setKeyboardTracking(false);
    makeCompact(m_wholeNumber, widestNumber);
    connect(m_wholeNumber, &QSpinBox::valueChanged, this, [this](int value) { emit chosen(value); });
    addPart(m_wholeNumber, "_number", 0);
}

/// A spin box would round it to a fixed number of decimals.
void ParameterControl::addLength()
{
    m_length = new QLineEdit;
    makeCompact(m_length, widestNumber);
    connect(m_length, &QLineEdit::editingFinished, this, [this] {
        if (!m_length->isModified())
            return;
        const QString text = m_length->text().trimmed();
        double number = 0;
        emit chosen(readField(text, number) ? ParameterValue(number) : ParameterValue(text.toStdString()));
    });
    addPart(m_length, "_number", 0);
}

void ParameterControl::showValueIn(const Scene& scene)
{
    const QSignalBlocker quiet(this);
    const ParameterValue& value = valueOf(m_parameter, scene.grid.setting);
    if (m_words) {
        m_words->setCurrentIndex(m_words->findData(toText(value.text())));
        return;
    }
    m_scale.emplace(m_parameter, scene.world);
    const QSignalBlocker quietSlider(m_slider);
    m_slider->setRange(0, static_cast<int>(m_scale->stops().size()) - 1);
    m_slider->setValue(m_scale->stopOf(value.number()));
    if (m_wholeNumber) {
        m_wholeNumber->setValue(static_cast<int>(value.number()));
    } else {
        m_length->setText(fieldText(value.number()));
        m_length->setCursorPosition(0);
    }
}

} // namespace gridtune::ui

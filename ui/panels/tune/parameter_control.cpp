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

ParameterControl::ParameterControl(Parameter parameter, const QString& widestLabel)
    : m_parameter(std::move(parameter)), m_row(new QHBoxLayout(this))
{
    setObjectName(toText(m_parameter.name));
    m_row->setContentsMargins(0, 0, 0, 0);
    QLabel* label = quietLabel();
    label->setToolTip(toText(m_parameter.help));
    keepRoomFor(label, widestLabel);
    // An adapter's names may be of any length.
    followFont(label, [this, label] {
        label->setText(
            label->fontMetrics().elidedText(toText(m_parameter.label), Qt::ElideMiddle,
                                            label->fontMetrics().horizontalAdvance(QString(19, u'0'))));
    });
    m_row->addWidget(label);
    const bool isAny = m_parameter.scale == Parameter::Scale::Any;
    if (m_parameter.scale == Parameter::Scale::Words ||
        !std::ranges::all_of(m_parameter.sweep, &ParameterValue::isNumber)) {
        addWords();
        return;
    }
    if (!isAny || m_parameter.sweep.size() > 1)
        addSlider();
    else
        m_row->addStretch(1);
    if (isAny || m_parameter.scale == Parameter::Scale::Length)
        addField();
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
    for (const Parameter::Word& word : m_parameter.words) {
        m_words->addItem(toText(word.label));
        m_listed.emplace_back(word.name);
    }
    if (m_listed.empty())
        std::ranges::for_each(m_parameter.sweep, [this](const ParameterValue& value) { showWord(value); });
    connect(m_words, &QComboBox::activated, this,
            [this](int index) { emit chosen(ParameterValue(m_listed[index])); });
    addPart(m_words, "_choice", 1);
}

void ParameterControl::addSlider()
{
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setPageStep(2);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int stop) { emit chosen(m_scale->stops()[stop]); });
    connect(m_slider, &QSlider::sliderMoved, this, [this](int stop) {
        if (!m_slider->hasTracking())
            showNumber(m_scale->stops()[stop]);
    });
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
void ParameterControl::addField()
{
    m_field = new QLineEdit;
    makeCompact(m_field, widestNumber);
    connect(m_field, &QLineEdit::editingFinished, this, [this] {
        if (!m_field->isModified())
            return;
        const QString text = m_field->text().trimmed();
        double number = 0;
        emit chosen(readField(text, number) ? ParameterValue(number) : ParameterValue(text.toStdString()));
    });
    addPart(m_field, "_number", 0);
}

void ParameterControl::showValue(const Setting& setting, const Bounds& world)
{
    const QSignalBlocker quiet(this);
    const ParameterValue& value = valueOf(m_parameter, setting);
    if (m_words) {
        showWord(value);
        return;
    }
    if (m_slider) {
        m_scale.emplace(m_parameter, world);
        const QSignalBlocker quietSlider(m_slider);
        m_slider->setRange(0, static_cast<int>(m_scale->stops().size()) - 1);
        m_slider->setValue(value.isNumber() ? m_scale->stopOf(value.number()) : 0);
    }
    showNumber(value);
}

void ParameterControl::showIfItMatters(const Setting& setting)
{
    // An optional parameter that needs other code is a way of updating, which a rebuild does not use.
    const bool matters = !m_parameter.isOptional || valueOf(m_parameter, setting) != m_parameter.initial ||
                         (m_parameter.changesCode && updatesInPlace(setting));
    // A control does not vanish under the user's hand.
    setVisible(matters || (isVisible() && isAncestorOf(window()->focusWidget())));
}

/// An adapter's value need not be among those that it sweeps.
void ParameterControl::showWord(const ParameterValue& value)
{
    const auto index = std::ranges::find(m_listed, value) - m_listed.begin();
    if (index == std::ssize(m_listed))
        m_words->addItem(toText(m_listed.emplace_back(value).text()));
    m_words->setCurrentIndex(static_cast<int>(index));
}

void ParameterControl::showNumber(const ParameterValue& value)
{
    const QSignalBlocker quiet(this);
    if (m_wholeNumber) {
        m_wholeNumber->setValue(static_cast<int>(value.number()));
    } else {
        m_field->setText(value.isNumber() ? fieldText(value.number()) : toText(value.text()));
        m_field->setCursorPosition(0);
    }
}

} // namespace gridtune::ui

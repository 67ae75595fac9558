#pragma once

#include "ui/panels/tune/setting_scale.hpp"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLineEdit;
class QSlider;
class QSpinBox;

namespace gridtune::ui {

/// A row for one parameter: a slider with a number field, or a list of its words. It changes nothing itself.
/// The row is named after the parameter, and its parts add "_slider", "_number" or "_choice".
class ParameterControl : public QWidget {
    Q_OBJECT

public:
    /// The label is as wide as `widestLabel`, so that rows line up.
    ParameterControl(Parameter parameter, const QString& widestLabel);

    const Parameter& parameter() const { return m_parameter; }
    /// Null for words, and where there are no values to slide along.
    QSlider* slider() const { return m_slider; }
    /// Those that take the focus, in order.
    const QList<QWidget*>& parts() const { return m_parts; }
    void showValue(const Setting& setting, const Bounds& world);
    /// Hides an optional parameter that has its initial value and no effect.
    void showIfItMatters(const Setting& setting);

signals:
    /// It has not been checked, and is a word if what was typed is no number.
    void chosen(const ParameterValue& value);

private:
    void addPart(QWidget* part, const char* suffix, int stretch);
    void addWords();
    void addSlider();
    void addWholeNumber();
    void addField();
    void showWord(const ParameterValue& value);
    void showNumber(const ParameterValue& value);

    Parameter m_parameter;
    std::vector<ParameterValue> m_listed; ///< Those of the list.
    QHBoxLayout* m_row;
    QList<QWidget*> m_parts;
    std::optional<SettingScale> m_scale;
    QComboBox* m_words = nullptr;
    QSlider* m_slider = nullptr;
    QSpinBox* m_wholeNumber = nullptr;
    QLineEdit* m_field = nullptr;
};

} // namespace gridtune::ui

#pragma once

#include "core/scene/scene.hpp"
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
    /// `parameter` must outlive it. The label is as wide as `widestLabel`, so that rows line up.
    ParameterControl(const Parameter& parameter, const QString& widestLabel);

    const Parameter& parameter() const { return m_parameter; }
    /// Null for words.
    QSlider* slider() const { return m_slider; }
    /// Those that take the focus, in order.
    const QList<QWidget*>& parts() const { return m_parts; }
    void showValueIn(const Scene& scene);

signals:
    /// It has not been checked, and is a word if what was typed is no number.
    void chosen(const ParameterValue& value);

private:
    void addPart(QWidget* part, const char* suffix, int stretch);
    void addWords();
    void addSlider();
    void addWholeNumber();
    void addLength();

    const Parameter& m_parameter;
    QHBoxLayout* m_row;
    QList<QWidget*> m_parts;
    std::optional<SettingScale> m_scale;
    QComboBox* m_words = nullptr;
    QSlider* m_slider = nullptr;
    QSpinBox* m_wholeNumber = nullptr;
    QLineEdit* m_length = nullptr;
};

} // namespace gridtune::ui

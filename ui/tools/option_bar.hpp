#pragma once

#include "ui/simulation/workspace.hpp"
#include "ui/tools/object_choice.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>

class QHBoxLayout;
class QLabel;

namespace gridtune::ui {

/// The row of options above the canvas, for one tool.
class OptionBar : public QWidget {
    Q_OBJECT

public:
    explicit OptionBar(Workspace& workspace);

    void setTitle(const QString& title);
    QComboBox* addChoice(const QString& label, const QStringList& choices);
    /// A size or a speed in world units. `name` is for screen readers, where the label is not enough.
    QDoubleSpinBox* addNumber(const QString& label, const QString& name = {});
    QSpinBox* addWhole(const QString& label, int value, int min, int max, const QString& suffix = {});
    QCheckBox* addFlag(const QString& label);
    void addField(const QString& label, QWidget* field);
    /// With its label.
    void setFieldVisible(QWidget* field, bool visible);
    /// Chooses the layer that tools paint into.
    QComboBox* addLayerChoice();
    /// The objects come after the choices that `others` gives, or else after "Nothing".
    ObjectChoice* addObjectChoice(const QString& label, std::function<QStringList()> others = {});
    /// In a presentation's large text, a long row has room for a link only if that is in use.
    bool hasRoomFor(const ObjectChoice& choice) const
    {
        return choice.isOnObject() || !m_workspace.viewpoint.isPresenting();
    }

private:
    Workspace& m_workspace;
    QLabel* m_title;
    QHBoxLayout* m_layout;
};

} // namespace gridtune::ui

#pragma once

#include "core/formats/tiled/map_report.hpp"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace gridtune::ui {

/// Asks in which layers of a map the tiles that have no collision shape are full boxes.
class SolidLayersDialog : public QDialog {
    Q_OBJECT

public:
    /// Layers start ticked if they are in `ticked`, or if that is empty and their names suggest walls.
    /// `verb` goes on the button that accepts.
    SolidLayersDialog(MapReport report, const std::vector<std::string>& ticked, const QString& name,
                      const QString& verb, QWidget* parent);

    std::vector<std::string> solidLayers() const;

private:
    void listLayers(const std::vector<std::string>& ticked);
    bool isTicked(int row) const;
    void toggle(int row);
    void showTotal();

    MapReport m_report;
    QTableWidget* m_table;
    QLabel* m_total;
    QPushButton* m_accept;
};

} // namespace gridtune::ui

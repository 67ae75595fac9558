#pragma once

#include "ui/manual/manual_window.hpp"

#include <QMenu>

#include <memory>

namespace gridtune::ui {

class HelpMenu final : public QMenu {
    Q_OBJECT

public:
    explicit HelpMenu(QWidget* window);

private:
    void showManual(const QString& place);

    std::unique_ptr<ManualWindow> m_manual; ///< Made when it is first asked for.
};

} // namespace gridtune::ui

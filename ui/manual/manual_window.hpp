#pragma once

#include "ui/manual/manual_index.hpp"

#include <QWidget>

#include <optional>

class QLabel;
class QLineEdit;
class QListWidget;

namespace gridtune::ui {

class PageView;

/// The manual: a page, beside the contents or what a search has found.
/// It has no parent, so that it can go behind the editor.
class ManualWindow final : public QWidget {
    Q_OBJECT

public:
    ManualWindow();

    /// Brings the window to the front. With no place, it shows what it showed before, or the contents.
    void present(const QString& place = {});

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* buildSide();
    QWidget* travelButton(const QString& icon, const QString& text, Qt::Key key, int steps);
    void search(const QString& text);
    void list(const QList<Chapter>& chapters);
    void openFirstFound();
    void followPage();

    PageView* m_page;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_nothingFound;
    std::optional<ManualIndex> m_index; ///< Made for the first search.
};

} // namespace gridtune::ui

#pragma once

#include "ui/manual/manual_index.hpp"

#include <QTextBrowser>

namespace gridtune::ui {

/// Shows one page of the manual, follows its links, and remembers the way back.
class PageView final : public QTextBrowser {
    Q_OBJECT

public:
    PageView();

    /// Such as "grid.md#layers", or "#layers" for the page shown.
    void open(const QString& place);
    /// Back by -1, and forward by 1.
    void travel(int steps);
    bool canTravel(int steps) const;
    /// The file that is shown.
    QString page() const;
    /// Marks what they match, on this page and the next ones.
    void highlight(const SearchTerms& terms);
    /// Makes the text larger or smaller, by a tenth for each step.
    void magnify(double steps);

signals:
    void moved();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A place in a page that outlasts a change of its width or its font.
    struct Bookmark {
        int position = 0; ///< In the text.
        int y = 0;        ///< Of that position in the view.

        bool operator==(const Bookmark&) const = default;
    };

    struct Visit {
        QString page;
        Bookmark top{};
    };

    void load();
    void restyle();
    void fit();
    void markWords();
    Bookmark top() const;
    void scrollTo(Bookmark bookmark);
    void revealMark();

    QList<Visit> m_visits;
    qsizetype m_current = -1;
    SearchTerms m_terms;
    double m_magnification = 1.1;
};

} // namespace gridtune::ui

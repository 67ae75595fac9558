#pragma once

#include "core/teaching/query_report.hpp"

#include <QCoreApplication>
#include <QStringList>

namespace gridtune::ui {

class QueryTitles {
    Q_DECLARE_TR_FUNCTIONS(QueryTitles)

public:
    /// In the order of QueryKind.
    static QStringList all(int dimensions)
    {
        return {tr("Box"), dimensions == 3 ? tr("Sphere") : tr("Circle"), tr("Ray"), tr("First hit"),
                tr("Nearest")};
    }
};

} // namespace gridtune::ui

#pragma once

#include "core/scene/emitter.hpp"

#include <QComboBox>

namespace gridtune::ui {

/// Lists the stock patterns, the BulletML examples, and any BulletML file that the user has picked.
class PatternChoice : public QComboBox {
    Q_OBJECT

public:
    PatternChoice();

    Pattern pattern() const;
    /// Null for a stock pattern.
    std::shared_ptr<const bulletml::Program> program() const;
    void allowBulletMl(bool allowed);

signals:
    void patternChanged();
    void failed(const QString& message);

private:
    void chooseFile();
    /// Before the last item, which asks for a file.
    void addProgram(const QString& title, std::shared_ptr<const bulletml::Program> program);

    std::vector<std::shared_ptr<const bulletml::Program>> m_programs; ///< For each item but the last.
    int m_chosen = 0;                                                 ///< The latest item that is a pattern.
};

} // namespace gridtune::ui

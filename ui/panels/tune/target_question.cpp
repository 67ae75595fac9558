#include "ui/panels/tune/target_question.hpp"

#include "ui/document/setting_edits.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {
namespace {

QWidget* answerWith(const QString& title, const QString& name, const QString& text,
                    const std::function<void()>& choose)
{
    QPushButton* button = linkButton(title);
    button->setObjectName(name);
    button->setAccessibleDescription(text);
    QLabel* description = noteLabel(text);
    makeSmall(description);

    auto* answer = new QWidget;
    auto* layout = new QVBoxLayout(answer);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(button);
    layout->addWidget(description);
    QObject::connect(button, &QPushButton::clicked, answer, choose);
    return answer;
}

QWidget* answerFor(const TargetKind& kind, Document& document)
{
    QWidget* answer = answerWith(toText(kind.title), "use_" + toText(kind.name), toText(kind.description),
                                 [&] { applyTarget(document, kind); });
    QObject::connect(&document, &Document::sceneChanged, answer, [answer, &kind, &document] {
        answer->setVisible(document.scene().dimensions() <= kind.mostDimensions);
    });
    return answer;
}

} // namespace

TargetQuestion::TargetQuestion(Document& document, QAction* timeCode)
{
    setObjectName("targetQuestion");
    QVBoxLayout* layout = sectionLayout(this, {});
    layout->setSpacing(10);
    QLabel* question = headingLabel(tr("Which implementation does your game use?"));
    question->setWordWrap(true);
    layout->addWidget(question);
    layout->addWidget(
        noteLabel(tr("The best setting depends on it. Until you choose, the canvas shows gridtune's "
                     "own grid.")));
    layout->addWidget(answerWith(tr("Time my code..."), "timeCode",
                                 tr("Your own structure or a library, run in its own runtime."),
                                 [timeCode] { timeCode->trigger(); }));
    for (const TargetKind& kind : targetKinds())
        layout->addWidget(answerFor(kind, document));
    layout->addStretch();
}

} // namespace gridtune::ui

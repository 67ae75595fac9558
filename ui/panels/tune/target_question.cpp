#include "ui/panels/tune/target_question.hpp"

#include "ui/panels/tune/setting_edits.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {
namespace {

QWidget* answerFor(const TargetKind& kind, Document& document)
{
    QPushButton* button = linkButton(toText(kind.title));
    button->setObjectName("use_" + toText(kind.name));
    button->setAccessibleDescription(toText(kind.description));
    QLabel* description = noteLabel(toText(kind.description));
    makeSmall(description);

    auto* answer = new QWidget;
    auto* layout = new QVBoxLayout(answer);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(button);
    layout->addWidget(description);
    QObject::connect(button, &QPushButton::clicked, answer, [&] { applyTarget(document, kind); });
    QObject::connect(&document, &Document::sceneChanged, answer, [answer, &kind, &document] {
        answer->setVisible(document.scene().dimensions() <= kind.mostDimensions);
    });
    return answer;
}

} // namespace

TargetQuestion::TargetQuestion(Document& document)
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
    for (const TargetKind& kind : targetKinds())
        layout->addWidget(answerFor(kind, document));
    layout->addStretch();
}

} // namespace gridtune::ui

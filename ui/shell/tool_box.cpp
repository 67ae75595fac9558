#include "ui/shell/tool_box.hpp"

#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"
#include "ui/tools/option_bar.hpp"

#include <QMainWindow>
#include <QStackedWidget>
#include <QToolBar>

namespace gridtune::ui {
namespace {

QToolBar* addBar(QMainWindow& window, Qt::ToolBarArea area, const QString& name, const QString& title)
{
    auto* bar = new QToolBar(title);
    bar->setObjectName(name);
    bar->setAccessibleName(title);
    bar->setMovable(false);
    bar->setIconSize({22, 22});
    window.addToolBar(area, bar);
    return bar;
}

} // namespace

ToolBox::ToolBox(Workspace& workspace, Canvas& canvas, QMainWindow& window)
    : m_canvas(canvas), m_tools(makeTools({workspace, canvas.view()}))
{
    auto* options = new QStackedWidget;
    options->setContentsMargins(44, 0, 0, 0);
    // In large text, the longest row would otherwise make the window wider than a projector.
    options->setMinimumWidth(640);
    addBar(window, Qt::TopToolBarArea, "options", tr("Tool options"))->addWidget(options);
    QToolBar* buttons = addBar(window, Qt::LeftToolBarArea, "tools", tr("Tools"));

    for (const std::unique_ptr<Tool>& owned : m_tools) {
        Tool* tool = owned.get();
        const ToolInfo info = tool->info();
        auto* bar = new OptionBar(workspace);
        tool->addOptions(*bar);
        options->addWidget(bar);
        connect(tool, &Tool::remarked, this, &ToolBox::remarked);

        QAction* action = m_actions.addAction(themedIcon(info.icon), info.title);
        action->setObjectName(info.icon);
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        action->setShortcut(info.shortcut);
        buttons->addAction(action);

        const auto adapt = [tool, action, bar, &document = workspace.document] {
            const ToolInfo now = tool->info();
            tool->adaptTo(document.scene().world);
            bar->setTitle(now.title);
            action->setText(now.title);
            action->setToolTip(withShortcut(now.title, now.shortcut));
            action->setVisible(now.onlyIn.value_or(document.scene().dimensions()) ==
                               document.scene().dimensions());
        };
        connect(&workspace.document, &Document::replaced, tool, adapt);
        adapt();
        connect(action, &QAction::triggered, this, [this, tool, options, bar] {
            options->setCurrentWidget(bar);
            m_canvas.setInput(tool);
            m_canvas.setFocus();
            emit hintChanged(tool->info().hint);
        });
    }
    connect(&workspace.document, &Document::replaced, this,
            [this, &workspace] { suit(workspace.document.scene()); });
}

/// A 3D scene is first to be looked at, unless there is nothing in it yet.
void ToolBox::suit(const Scene& scene)
{
    QAction* current = m_actions.checkedAction();
    if (scene.dimensions() == 3 && !scene.isEmpty())
        choose("orbit");
    else if (scene.recording) // A stray click must not paint into it.
        choose("select");
    else if (!current || !current->isVisible() || current->objectName() == "orbit")
        choose("brush");
    else
        emit hintChanged(m_tools[actions().indexOf(current)]->info().hint);
}

ToolBox::~ToolBox()
{
    m_canvas.setInput(nullptr);
}

} // namespace gridtune::ui

#include "tests/support/editor.hpp"
#include "ui/panels/tune/heat_map_file.hpp"
#include "ui/panels/tune/heat_map_layout.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>

namespace gridtune::test::ui_parameters {
namespace {

bool shows(const Editor& editor, const std::string& parameter)
{
    return std::ranges::any_of(editor.window.findChildren<QWidget*>(QString::fromStdString(parameter)),
                               &QWidget::isVisible);
}

void chooseTarget(Editor& editor, const TargetKind& kind)
{
    Editor::choose(editor.find<QComboBox>("Implementation"), QString::fromUtf8(kind.title));
}

/// Of a program whose cost is least for the word "fast" and the number 2.
Tuning programTuning(const std::vector<ListedValues>& listed)
{
    UserProgram program;
    for (const auto& [name, values] : listed) {
        program.parameters.push_back({.name = name, .label = name, .noun = name, .initial = values.front()});
        program.current.set(name, values.front());
    }
    program.run = [](const Setting& setting, const std::string& /*file*/) {
        double cost = 1;
        for (const auto& [name, value] : setting)
            cost += value == "fast" || value == 2 ? 0 : 1;
        return cost;
    };
    return tuneProgram(program, SceneSnapshot(), {.listed = listed}).value();
}

} // namespace

class ParametersTest : public QObject {
    Q_OBJECT

private slots:
    void eachImplementationShowsItsOwnParameters()
    {
        Editor editor;
        for (const TargetKind& kind : targetKinds()) {
            const TargetChoice before = editor.scene().grid;
            chooseTarget(editor, kind);
            QCOMPARE(editor.scene().grid, withTarget(before, kind));
            for (const TargetKind& other : targetKinds()) {
                for (const Parameter& parameter : other.parameters) {
                    const bool isOwn =
                        std::ranges::count(kind.parameters, parameter.name, &Parameter::name) > 0;
                    if (!isOwn || !parameter.isOptional)
                        QCOMPARE(shows(editor, parameter.name), isOwn);
                }
            }
        }
    }

    void anOptionalParameterShowsWhereItMattersOrIsSet()
    {
        Editor editor(R"("grid": {"target": "quadtree-ts"})");
        QVERIFY(!shows(editor, "min_depth") && !shows(editor, "update_form"));
        Editor::choose(editor.find<QComboBox>("upkeep_choice"), "Update");
        QVERIFY(shows(editor, "update_form"));
        editor.workspace.document.reset(*sceneOf(R"("grid": {"target": "quadtree-ts", "min_depth": 2})"));
        QVERIFY(shows(editor, "min_depth") && !shows(editor, "update_form"));
    }

    void aDragStopsShortOfValuesThatContradict()
    {
        Editor editor(R"("grid": {"target": "quadtree-ts", "max_depth": 4, "min_depth": 2})");
        auto& slider = editor.find<QSlider>("min_depth_slider");
        const auto at = [&](int depth) { return QPoint(8 + (slider.width() - 16) * depth / 16, 10); };
        QTest::mousePress(&slider, Qt::LeftButton, {}, at(2));
        for (const int depth : {0, 4, 12})
            QTest::mouseMove(&slider, at(depth));
        VERIFY_CONTAINS(editor.find<QLabel>("problem").text().toStdString(), "must not exceed");
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, at(12));
        QCOMPARE(editor.scene().grid.setting.number(minDepthName), 4);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void aLengthIsTypedDraggedAndStepped()
    {
        Editor editor(R"("grid": {"target": "hash"})");
        const auto size = [&] { return settingOf(editor.scene().grid).number("cell_size"); };
        auto& field = editor.find<QLineEdit>("Cell size");
        Editor::type(field, " 0.37 ");
        QCOMPARE(size(), 0.37);
        for (const char* bad : {"0", "-4", "wide", ""}) {
            Editor::type(field, bad);
            VERIFY_CONTAINS(editor.find<QLabel>("problem").text().toStdString(),
                            "Cell size: must be a number from");
            QCOMPARE(field.text(), "0.37");
        }
        editor.key(Qt::Key_BracketRight);
        QCOMPARE(size(), 0.375);
        editor.key(Qt::Key_Equal);
        QCOMPARE(editor.undoSteps(), 2);

        auto& slider = editor.find<QSlider>("Cell size");
        QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() / 2, 10});
        QTest::mouseMove(&slider, {slider.width() - 2, 10});
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() - 2, 10});
        QCOMPARE(size(), 96);
        QCOMPARE(editor.undoSteps(), 3);
    }

    void theLastLimitNeverSplits()
    {
        Editor editor;
        QTest::keyClick(&editor.find<QSlider>("Cell limit"), Qt::Key_End);
        QCOMPARE(editor.find<QSpinBox>("Cell limit").value(), 1'000'000);
        VERIFY_CONTAINS(editor.find<QLabel>("settingNote").text().toStdString(), "never splits");
    }

    void theLayoutMapsSettingsBothWays()
    {
        std::vector<SweepAxis> axes;
        for (const Parameter& parameter : {maxDepthParameter(4), cellLimitParameter(8)})
            axes.push_back({parameter, parameter.sweep});
        const ui::HeatMapLayout layout(axes, {30, 5, 240, 130});
        for (const ParameterValue& depth : axes[0].values) {
            for (const ParameterValue& limit : axes[1].values) {
                const Setting setting{{"max_depth", depth}, {"cell_limit", limit}};
                QCOMPARE(layout.settingAt(layout.rectOf(setting).center()), setting);
            }
        }
        QCOMPARE(layout.rectOf(treeSetting(1, 6)), QRectF(80, 15, 20, 10));
        QCOMPARE(layout.rectOf(treeSetting(16, 1)).center(), QPointF(40, 135));
        QVERIFY(!layout.settingAt({29, 20}) && !layout.settingAt({100, 135}));
        QCOMPARE(layout.stepped(treeSetting(16, 5000), 1, 0), treeSetting(12, 1024));
    }

    void aCellOfThreeAxesShowsItsBestSetting()
    {
        const Tuning tuning = programTuning({{"mode", {"slow", "fast"}}, {"a", {1, 2}}, {"b", {1, 2, 3}}});
        const auto shown = ui::rowsShown(tuning.sweep);
        QCOMPARE(shown.size(), 4U);
        QVERIFY(std::ranges::all_of(shown, [](const SweepRow* row) { return row->setting.has("b", 2); }));
        QVERIFY(ui::HeatMapLayout(tuning.sweep.axes, {0, 0, 9, 9}).rectOf({{"mode", "other"}}).isNull());
    }

    void aProgramsOwnWordsLabelTheAxes()
    {
        const ListedValues words{"mode", {"slow", "fast", "<b>&"}};
        for (const auto& listed :
             {std::vector{words}, std::vector<ListedValues>{{"size", {1, 2, 2.5}}, words}}) {
            const std::string svg =
                ui::encodeHeatMap(programTuning(listed), "a.svg", ui::lightColors()).value();
            for (const char* label : {">mode<", ">fast<", ">&lt;b&gt;&amp;<"})
                VERIFY_CONTAINS(svg, label);
        }
    }
};

GRIDTUNE_TEST(ParametersTest)

} // namespace gridtune::test::ui_parameters

#include "parameters_test.moc"

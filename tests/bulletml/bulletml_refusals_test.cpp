#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/scene/bulletml/barrage.hpp"
#include "tests/bulletml/patterns.hpp"

namespace gridtune::test::bulletml_refusals {
namespace {

std::string readError(const std::string& xml)
{
    return errorOf(readPattern(xml));
}

std::string expressionError(const std::string& expression)
{
    const auto program = readPattern(pattern(tag("wait", expression)));
    return program ? "no error" : program.error().cause;
}

/// Small, so that the tests are quick.
constexpr bulletml::Allowance allowance{.bullets = 1000, .calls = 5000, .steps = 500'000};

std::string playError(const Scene& scene, int frames = 100)
{
    const bulletml::Stage stage(scene);
    bulletml::Barrage barrage(stage, allowance);
    Result<> played;
    while (played && barrage.frame() + 1 < frames)
        played = barrage.advance();
    return errorOf(played);
}

std::string playError(const std::string& xml, int frames = 100)
{
    return playError(sceneWith(xml), frames);
}

std::string callTop()
{
    return labelled("actionRef", "top");
}

std::string oneFrame()
{
    return tag("wait", "1");
}

} // namespace

class RefusalsTest : public QObject {
    Q_OBJECT

private slots:
    void badXml()
    {
        VERIFY_CONTAINS(readError(""), "this is not valid XML");
        VERIFY_CONTAINS(readError("<bulletml>\n<action>\n</bulletml>"), "line 3: this is not valid XML");
        VERIFY_CONTAINS(readError(pattern("") + "\n<bulletml/>"),
                        "line 2: this is not valid XML: it goes on");
        VERIFY_CONTAINS(readError(pattern("") + '\0'), "a zero byte");
        VERIFY_CONTAINS(readError(pattern("<action label='a' label='b'/>")), "\"label\" is given twice");
        QCOMPARE(readError("<svg/>"), "line 1: <svg>: this is not BulletML, whose root is <bulletml>");
    }

    void entitiesAreNeverExpanded()
    {
        const Folder folder;
        const std::string path = folder.write("five.txt", "5");
        const std::string doctype = "<!DOCTYPE bulletml [<!ENTITY a '5'><!ENTITY b SYSTEM '" + path + "'>]>";
        VERIFY_CONTAINS(readError(doctype + pattern(tag("wait", "&a;"))), "expected a number at \"&a;\"");
        VERIFY_CONTAINS(readError(doctype + pattern(tag("wait", "&b;"))), "expected a number at \"&b;\"");
    }

    void badStructure()
    {
        QCOMPARE(readError(pattern("\n\n<fier/>")), "line 3: <fier>: BulletML has no such element");
        QCOMPARE(readError(pattern("<bullet/>")), "line 1: <bullet>: it has no place in <action>");
        QCOMPARE(readError(pattern("<fire/>")),
                 "line 1: <fire>: it needs one <bullet> or <bulletRef>, not 0");
        VERIFY_CONTAINS(readError(pattern(fire(tag("speed", "1") + tag("speed", "2")))),
                        "takes one <speed>, not 2");
        VERIFY_CONTAINS(readError(pattern(tag("accel"))), "needs one <term>");
        VERIFY_CONTAINS(readError(pattern(" 60 ")), "<action>: the text \"60\" has no place here");
        VERIFY_CONTAINS(readError(pattern(fire(tag("speed", "1", "aim")))),
                        "<speed>: the type \"aim\" is not one of: absolute, relative, sequence");
        VERIFY_CONTAINS(readError(pattern(fire("<speed typ='relative'>1</speed>"))), "no attribute \"typ\"");
    }

    void badLabels()
    {
        VERIFY_CONTAINS(readError(pattern("<fireRef/>")), "<fireRef>: the label is missing");
        VERIFY_CONTAINS(readError(pattern(labelled("fireRef", "top"))), "no <fire> has the label \"top\"");
        VERIFY_CONTAINS(readError(tag("bulletml", labelled("action", "main"))), "starts with \"top\"");
    }

    void missingParameters()
    {
        VERIFY_CONTAINS(expressionError("$1"), "a top action is given no parameters, but this uses $1");
        VERIFY_CONTAINS(readError(pattern(labelled("actionRef", "a", tag("param", "1")),
                                          labelled("action", "a", fire("", tag("wait", "$2"))))),
                        "<actionRef>: \"a\" uses $2, but is given 1 <param>");
    }

    void badExpressions()
    {
        QCOMPARE(expressionError(""), "expected a number at the end");
        QCOMPARE(expressionError("2 * / 3"), "expected a number at \"/ 3\"");
        QCOMPARE(expressionError("nan"), "expected a number at \"nan\"");
        QCOMPARE(expressionError("1,5"), "expected an operator at \",5\"");
        QCOMPARE(expressionError("2 $rank"), "expected an operator at \"$rank\"");
        QCOMPARE(expressionError("(1 + 2"), "expected a closing bracket at the end");
        QCOMPARE(expressionError("1e999"), "the number at \"1e999\" is out of range");
        for (const char* variable : {"$", "$0", "$speed", "$99999999999999999999"})
            VERIFY_CONTAINS(expressionError(variable), "expected $rank, $rand, or a parameter");
    }

    void nestingAndSizeAreLimited()
    {
        const auto nested = [](int depth) {
            std::string commands;
            for (int level = 2; level < depth; ++level)
                commands = tag("action", commands);
            return pattern(commands);
        };
        QCOMPARE(readError(nested(64)), "no error");
        VERIFY_CONTAINS(readError(nested(65)), "nested deeper than the limit of 64");
        VERIFY_CONTAINS(expressionError(std::string(65, '(').append("1").append(65, ')')), "the limit of 64");
        QCOMPARE(expressionError(std::string(100'000, '-') + "1"), "no error");
        VERIFY_CONTAINS(readError(pattern(std::string(limits::patternBytes, ' '))), "the limit of 4 MiB");
    }

    void valuesMustBeFinite()
    {
        QCOMPARE(playError(pattern(oneFrame() + "\n" + fire(tag("speed", "1 / (1 / 0)")))),
                 "frame 1: <speed> in line 2 of the pattern \"gun\": division by zero");
        VERIFY_CONTAINS(playError(pattern(tag("wait", "1 % 0"))), "division by zero");
        VERIFY_CONTAINS(playError(pattern(tag("wait", "1e300 * 1e300"))), "overflows");
        VERIFY_CONTAINS(playError(pattern(tag("wait", "-2e12"))), "beyond the limit of 1e12");
    }

    void runawayPatternsMeetALimit()
    {
        VERIFY_CONTAINS(playError(pattern(callTop())), "the limit of 500,000 steps");
        VERIFY_CONTAINS(playError(pattern(repeated("1e12", ""))), "the limit of 500,000 steps");
        VERIFY_CONTAINS(playError(pattern(callTop() + oneFrame())), "the limit of 5,000 actions");
        VERIFY_CONTAINS(playError(pattern(repeated("1e9", fire()))), "the limit of 1,000 objects");
        VERIFY_CONTAINS(playError(pattern(repeated("2", fire("", callTop())))), "the limit of 1,000 objects");
    }

    void workCannotBeSpreadOverFramesBulletsOrEmitters()
    {
        const auto burn = [](const std::string& rounds) {
            return repeated("1e9", repeated(rounds, "") + oneFrame());
        };
        QCOMPARE(playError(pattern(burn("100000")), 1), "no error");
        VERIFY_CONTAINS(playError(pattern(burn("100000"))), "steps");

        QCOMPARE(playError(pattern(fire("", burn("1000")))), "no error");
        VERIFY_CONTAINS(playError(pattern(repeated("100", fire("", burn("1000"))))), "steps");
        Scene scene = sceneWith(pattern(burn("1000")));
        scene.emitters.resize(100, Emitter(scene.emitters[0]));
        VERIFY_CONTAINS(playError(scene), "steps");
    }

    void recursionThroughAWaitGoesOnForEver()
    {
        const std::string shortLived = fire("", tag("action", oneFrame() + tag("vanish") + oneFrame()));
        QCOMPARE(playError(pattern(shortLived + oneFrame() + repeated("1", callTop())), 20'000), "no error");
        QCOMPARE(playError(pattern(fire("", callTop()) + tag("vanish")), 20'000), "no error");
        // This one has something left to do after each call, so it piles them up, but slowly.
        QCOMPARE(playError(pattern(oneFrame() + callTop() + fire()), 1000), "no error");
    }

    void aFailureLeavesTheFramesBeforeIt()
    {
        const Playback playback =
            playbackOf(sceneWith(pattern(fire() + tag("wait", "40") + tag("wait", "1/0"))));
        VERIFY_CONTAINS(errorOf(playback.frame(500)), "frame 40: <wait>");
        QCOMPARE(centersOf(playback.frame(39).value()).at(0).y, 39);
        VERIFY_CONTAINS(errorOf(playback.frame(40)), "frame 40: <wait>");
    }

    void aSceneHasTheRealLimits()
    {
        VERIFY_CONTAINS(errorOf(playbackOf(sceneWith(pattern(repeated("999999999", fire())))).frame(0)),
                        "over the limit of 2,000,000 objects in one frame");
    }
};

GRIDTUNE_TEST(RefusalsTest)

} // namespace gridtune::test::bulletml_refusals

#include "bulletml_refusals_test.moc"

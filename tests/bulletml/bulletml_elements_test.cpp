#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/text/text_file.hpp"
#include "core/formats/xml/xml_text.hpp"
#include "tests/bulletml/patterns.hpp"

#include <fmt/format.h>

namespace gridtune::test::bulletml_elements {
namespace {

/// Where the bullets are in a frame, to three decimals, such as "0,2 -1.5,0".
std::string places(const std::string& xml, int frame)
{
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    std::string text;
    for (const Point center : centersOf(playbackOf(sceneWith(xml)).frame(frame).value()))
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", rounded(center.x), rounded(center.y));
    return text;
}

std::string direction(const std::string& value, const std::string& type = "absolute")
{
    return tag("direction", value, type);
}

std::string speed(const std::string& value, const std::string& type = {})
{
    return tag("speed", value, type);
}

std::string waitFor(const std::string& frames)
{
    return tag("wait", frames);
}

std::string change(const std::string& name, const std::string& goals, const std::string& term)
{
    return tag(name, goals + tag("term", term));
}

/// One bullet that sets off along +x at speed 2. It starts on `commands` in frame 1, at (2, 0).
std::string oneBullet(const std::string& commands)
{
    return pattern(fire(direction("90") + speed("2"), commands));
}

std::string valueOf(const std::string& expression)
{
    const std::string place = places(pattern(fire(direction("90") + speed(expression))), 1);
    return place.substr(0, place.find(','));
}

} // namespace

class ElementsTest : public QObject {
    Q_OBJECT

private slots:
    void aPlainBulletStartsAtTheGunAndIsAimedAtSpeedOne()
    {
        QCOMPARE(places(pattern(fire()), 0), "0,0");
        QCOMPARE(places(pattern(fire()), 7), "0,7");
    }

    void directionsGoClockwiseFromUp()
    {
        QCOMPARE(places(pattern(fire(direction("0")) + fire(direction("90")) + fire(direction("-450"))), 1),
                 "0,-1 1,0 -1,0");
        QCOMPARE(places(pattern(fire(direction("90", "aim")) + fire(direction("-90", ""))), 1), "-1,0 1,0");
        QCOMPARE(places(pattern(fire(direction("-90", "relative"))), 1), "0,-1");
    }

    void aSequenceGoesOnFromTheLastFire()
    {
        QCOMPARE(places(pattern(repeated("3", fire(direction("90", "sequence")))), 1), "0,1 -1,0 0,-1");
        QCOMPARE(places(pattern(repeated("3", fire(speed("2", "sequence")))), 1), "0,1 0,3 0,5");
        const std::string brake = change("changeSpeed", speed("0"), "1");
        QCOMPARE(places(pattern(fire(speed("3")) + brake + fire(speed("1", "sequence"))), 1), "0,3 0,4");
        const std::string turn = change("changeDirection", direction("0"), "1");
        QCOMPARE(places(pattern(fire(direction("90")) + turn + fire(direction("90", "sequence"))), 1),
                 "1,0 0,1");
    }

    void relativeMeansToTheBulletThatFires()
    {
        QCOMPARE(places(oneBullet(fire(direction("90", "relative") + speed("1", "relative"))), 2), "4,0 2,3");
    }

    void theFireWinsOverTheBullet()
    {
        const std::string bullet = tag("bullet", direction("90") + speed("5"));
        QCOMPARE(places(pattern(tag("fire", bullet) + tag("fire", direction("0") + bullet) +
                                tag("fire", speed("2") + bullet)),
                        1),
                 "5,0 0,-5 2,0");
    }

    void countsAreRoundedDownAndNeverNegative()
    {
        QCOMPARE(places(pattern(waitFor("3.9") + fire() + waitFor("0.9") + waitFor("-5") + fire()), 4),
                 "0,1 0,1");
        QCOMPARE(places(pattern(repeated("2.9", fire() + waitFor("2"))), 9), "0,9 0,7");
        QCOMPARE(places(pattern(repeated("0.9", fire()) + repeated("-1", fire())), 1), "");
        QCOMPARE(places(pattern(repeated("2", repeated("2", fire()) + waitFor("1"))), 1), "0,1 0,1 0,0 0,0");
    }

    void changeSpeed()
    {
        // The speeds in frames 1 to 5 are 2, 2, 4, 6 and 6.
        for (const std::string& goal : {speed("6"), speed("4", "relative"), speed("2", "sequence")})
            QCOMPARE(places(oneBullet(change("changeSpeed", goal, "2")), 5), "20,0");
        QCOMPARE(places(oneBullet(change("changeSpeed", speed("6"), "0")), 3), "10,0");
    }

    void changeDirection()
    {
        // It heads right in frames 1 and 2, up in frame 3, and then left.
        QCOMPARE(places(oneBullet(change("changeDirection", direction("-90", "sequence"), "2")), 5), "0,-2");
        // The short way from 90 to 330 passes 30.
        for (const std::string& goal : {direction("330"), direction("240", "relative")})
            QCOMPARE(places(oneBullet(change("changeDirection", goal, "2")), 4), "4,-3.464");
        QCOMPARE(places(oneBullet(change("changeDirection", direction("0", "aim"), "1")), 3), "3.996,2");
    }

    void accelAddsAVelocity()
    {
        const std::string first = change("accel", tag("horizontal", "-2") + tag("vertical", "4"), "2");
        QCOMPARE(places(oneBullet(first), 4), "5,6");
        const auto then = [&](const std::string& goal) {
            return places(oneBullet(first + waitFor("2") + change("accel", goal, "2")), 6);
        };
        QCOMPARE(then(tag("vertical", "2", "absolute")), "5,11");
        QCOMPARE(then(tag("vertical", "2", "relative")), "5,17");
        QCOMPARE(then(tag("vertical", "2", "sequence")), "5,20");
        QCOMPARE(then(tag("horizontal", "2", "relative")), "8,14");
        QCOMPARE(then(tag("horizontal", "2", "sequence")), "11,14");
    }

    void aNewChangeReplacesTheOld()
    {
        const std::string slowly = change("changeSpeed", speed("100"), "50");
        QCOMPARE(places(oneBullet(slowly + change("changeSpeed", speed("0"), "1")), 9), "4,0");
    }

    void vanishEndsTheBulletAtOnce()
    {
        const std::string xml = oneBullet(waitFor("2") + fire(direction("0")) + tag("vanish") + fire());
        QCOMPARE(places(xml, 2), "4,0");
        QCOMPARE(places(xml, 3), "6,0");
        QCOMPARE(places(xml, 4), "6,-1");
    }

    void topActionsAndABulletsActionsRunSideBySide()
    {
        const std::string slow = waitFor("2") + fire(direction("0"));
        const std::string quick = waitFor("1") + fire(direction("90"));
        QCOMPARE(
            places(pattern(slow, labelled("action", "top2", quick) + labelled("action", "stop", fire())), 3),
            "2,0 0,-1");
        const std::string bullet = tag("bullet", speed("0") + tag("action", slow) + tag("action", quick));
        QCOMPARE(places(pattern(tag("fire", bullet)), 4), "0,0 2,0 0,-1");
    }

    void referencesPassParameters()
    {
        const auto call = [](const std::string& name, const std::string& first, const std::string& second) {
            return labelled(name, "a", tag("param", first) + tag("param", second));
        };
        const std::string definitions =
            labelled("action", "a", tag("action", call("fireRef", "$2", "$1 + 1")) + fire(speed("$1"))) +
            labelled("fire", "a", direction("$1") + call("bulletRef", "$2 * 2", "2")) +
            labelled("bullet", "a", speed("$1") + tag("action", waitFor("$2") + tag("vanish")));
        const std::string xml = pattern(call("actionRef", "3", "90"), definitions);
        QCOMPARE(places(xml, 2), "16,0 0,6");
        QCOMPARE(places(xml, 3), "0,9");
    }

    void aParameterIsWorkedOutOnce()
    {
        const std::string definition = labelled("action", "a", fire(speed("$1 - $1")));
        QCOMPARE(places(pattern(labelled("actionRef", "a", tag("param", "$rand")), definition), 50), "0,0");
    }

    void theGunMovesWhenItIsSteeredOrFiresRelativeToItself()
    {
        QCOMPARE(places(pattern(waitFor("5") + fire()), 5), "0,0");
        QCOMPARE(places(pattern(change("changeSpeed", speed("2"), "1") + waitFor("5") + fire()), 5), "8,0");
        const std::string follower = fire(direction("90", "relative") + speed("0", "relative"));
        QCOMPARE(places(pattern(waitFor("5") + repeated("1", follower)), 7), "5,2");
    }

    void expressions()
    {
        QCOMPARE(valueOf("1 + 2 * 3 - 8 / 4"), "5");
        QCOMPARE(valueOf("10 - 3 - 2"), "5");
        QCOMPARE(valueOf("24 / 4 / 2"), "3");
        QCOMPARE(valueOf("2 * 7.5 % 4"), "3");
        QCOMPARE(valueOf("-7 % 4"), "-3");
        QCOMPARE(valueOf("-(1 + 2) * -2 - -1"), "7");
        QCOMPARE(valueOf("\n\t+.5 + 2. + 1e1 "), "12.5");
        QCOMPARE(valueOf("$rank*6"), "3");
        QCOMPARE(valueOf("1<!-- and -->+<![CDATA[2]]>&#43;3"), "6");
    }

    void theDeepestExpressionIsWorkedOut()
    {
        std::string expression = "1+1*1";
        for (int depth = 0; depth < 64; ++depth)
            expression = fmt::format("1+1*({})", expression);
        QCOMPARE(valueOf(expression), "66");
    }

    void whatSurroundsAPatternDoesNotMatter()
    {
        const std::string shiftJis = "\x92\x65\x96\x8B\x83\x5C";
        const std::string bytes =
            "\r\n<?xml version='1.0' encoding='Shift_JIS'?>\r\n"
            "<!DOCTYPE bulletml SYSTEM 'absent.dtd'>\r\n<!-- " +
            shiftJis +
            " -->\r\n<b:bulletml xmlns:b='urn:b' xmlns='urn:a' type='horizontal'><b:action label='top'>" +
            fire(direction("270")) + "</b:action></b:bulletml>\r\n";
        const std::string text = decodeText(bytes).value();
        QVERIFY(isXml(text));
        QVERIFY(!isXml("x,y\n1,<2"));
        QVERIFY(!isXml(" "));
        QCOMPARE(places(text, 1), "-1,0");
    }
};

GRIDTUNE_TEST(ElementsTest)

} // namespace gridtune::test::bulletml_elements

#include "bulletml_elements_test.moc"

#include "core/base/text.hpp"
#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/table.hpp"
#include "tests/support/support.hpp"

#include <QStringEncoder>

namespace gridtune::test::core_text {
namespace {

std::string encoded(const QString& text, const char* encoding, bool withMark = false)
{
    QStringEncoder encoder(encoding,
                           withMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder(text)).toStdString();
}

std::string decoded(const std::string& bytes, const std::string& encoding = {})
{
    const auto text = TextStream::ofBytes(bytes, encoding).and_then(takeUnicode);
    return text ? *text : text.error().message();
}

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    /// The padding moves each character and each line ending across the end of the first piece that is read.
    void piecesMayEndAnywhere()
    {
        const QString text = QStringLiteral("id\r\n\r\né€\r😀\n\nend\r");
        for (const auto& [encoding, unitBytes] :
             {std::pair("UTF-8", 1), {"UTF-16LE", 2}, {"UTF-16BE", 2}, {"GB18030", 1}}) {
            for (int shift = 0; shift < 24; ++shift) {
                const std::string padding(65'536 / unitBytes - shift, 'a');
                const std::string bytes = encoded(QString::fromStdString(padding) + text, encoding);
                QVERIFY2(decoded(bytes, encoding) == padding + "id\n\né€\n😀\n\nend\n", encoding);
            }
        }
    }

    void theEncodingIsMarkedOrNamedAndNeverGuessed()
    {
        for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
            QCOMPARE(decoded(encoded("épée", encoding, true)), "épée");
            QCOMPARE(decoded(encoded("épée", encoding, true), "GBK"), "épée");
        }
        QCOMPARE(decoded("\xE9p\xE9\x80", "windows-1252"), "épé€");
        QCOMPARE(decodeText("\xFC\népée").value(), "\uFFFD\népée");
        VERIFY_CONTAINS(decoded(encoded("épée", "UTF-16LE")), "it holds a zero byte");
        VERIFY_CONTAINS(decoded("a", "klingon"), "is not an encoding");
    }

    void bytesThatDoNotDecodeAreFoundWithTheirLine()
    {
        VERIFY_CONTAINS(decoded("é is UTF-8\n\n\xE9 is not"), "line 3: this line is not UTF-8");
        VERIFY_CONTAINS(decoded("a\ncaf\xE9"), "line 2:");
        VERIFY_CONTAINS(decoded("a\n\x81\n", "Shift_JIS"), "line 2:");
        QCOMPARE(decoded("\uFFFD"), "\uFFFD");
    }

    /// The file is several windows long, so some window ends inside quotes, a character and a line ending.
    void aLongFileGivesEveryRowOnce()
    {
        constexpr std::size_t rows = 30'000;
        const auto valueOf = [](std::size_t row) { return std::string(row % 200, 'a') + "€\n€"; };
        std::string bytes;
        for (std::size_t row = 0; row < rows; ++row)
            bytes += std::to_string(row) + ",\"" + valueOf(row) + "\"\r\n";
        const Folder folder;
        const std::string path = folder.write("a.csv", bytes);
        QCOMPARE(readText(path).value(), decodeText(bytes).value());

        TableReader reader(TextStream::open(path).value(), ',');
        std::size_t count = 0;
        for (TextRow row; reader.next(row).value(); ++count) {
            QCOMPARE(row.fields, (std::vector{std::to_string(count), valueOf(count)}));
            QCOMPARE(row.line, 2 * count + 1);
        }
        QCOMPARE(count, rows);
    }

    void numbersAreRoundedAsQtDoes()
    {
        Random random(3);
        NumberReader points('.');
        NumberReader commas(',');
        for (int round = 0; round < 100'000; ++round) {
            std::string text = std::to_string(random.next() >> random.below(64));
            if (const std::size_t decimals = random.below(static_cast<std::uint32_t>(text.size()) + 1);
                decimals > 0)
                text.insert(text.size() - decimals, ".");
            text.insert(0, round % 2, '-');
            const double wanted = QByteArray::fromStdString(text).toDouble();
            QVERIFY2(points.read(text, 1).value() == wanted, text.c_str());
            std::ranges::replace(text, '.', ',');
            QVERIFY2(commas.read(text, 1).value() == wanted, text.c_str());
        }
        for (const char* text : {"-", ".", "-.", "1.2.3", "1-2", "--1"})
            QVERIFY2(!points.read(text, 1), text);
    }

    void textForATerminalKeepsItsLinesAndNoOtherControl()
    {
        QCOMPARE(forTerminal("a\tb\r\n½ é\n"), "a\tb\n½ é\n");
        QCOMPARE(forTerminal("\x1b[2J\r\x7f\xC2\x9B"), R"(\x1b[2J\x0d\x7f\x9b)");
    }

    void aFileOverTheLimitIsNotRead()
    {
        const Folder folder;
        const std::string path = folder.write("a.csv", "x,y\n");
        std::filesystem::resize_file(path, (1U << 30) + 1);
        VERIFY_CONTAINS(errorOf(readText(path)), "a.csv: the file is over the limit of 1 GiB");
    }
};

GRIDTUNE_TEST(TextTest)

} // namespace gridtune::test::core_text

#include "text_test.moc"

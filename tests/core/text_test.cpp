#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/table.hpp"
#include "tests/support/support.hpp"

#include <QStringEncoder>

#include <charconv>

namespace gridtune::test::core_text {
namespace {

std::string encoded(const QString& text, QStringConverter::Encoding encoding, bool withMark = false)
{
    QStringEncoder encoder(encoding,
                           withMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder(text)).toStdString();
}

/// The text, or the error. After the first, the pieces have from 1 to 5 bytes.
std::string decodedInPieces(std::string_view bytes, Random& random)
{
    TextDecoder decoder;
    std::string text;
    for (std::size_t size = 4; !bytes.empty(); size = 1 + random.below(5)) {
        const std::string_view piece = bytes.substr(0, size);
        bytes.remove_prefix(piece.size());
        if (const auto decoded = decoder.decode(piece, bytes.empty(), text); !decoded)
            return decoded.error().message();
    }
    return text;
}

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void piecesMayBeCutAnywhere()
    {
        const QString text = QStringLiteral("id\r\n\r\né€\r😀\n\nend\r");
        const std::string wanted = "id\n\né€\n😀\n\nend\n";
        Random random(1);
        for (int round = 0; round < 200; ++round) {
            for (const auto encoding :
                 {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
                QCOMPARE(decodedInPieces(encoded(text, encoding, round % 2 == 0), random), wanted);
            QCOMPARE(decodedInPieces("plain\r\n\xE9\x80!\xE9", random), "plain\né€!é");
        }
    }

    void brokenTextIsRefusedWithItsLine()
    {
        Random random(2);
        VERIFY_CONTAINS(decodedInPieces("é is UTF-8\n\n\xE9 is not", random),
                        "line 3: the file starts as UTF-8");
        VERIFY_CONTAINS(
            decodedInPieces(encoded("a\n😀", QStringConverter::Utf16LE, true).substr(0, 8), random),
            "line 2: this UTF-16 text breaks off");
        // An overlong form and a surrogate have the pattern of UTF-8, but are not.
        QCOMPARE(decodeText("\xC0\xAF").value(), "À¯");
        QCOMPARE(decodeText("\xED\xA1\xA2").value(), "í¡¢");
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

    void numbersAreRoundedAsTheStandardLibraryDoes()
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
            double wanted = 0;
            std::from_chars(text.data(), text.data() + text.size(), wanted);
            QVERIFY2(points.read(text, 1).value() == wanted, text.c_str());
            std::ranges::replace(text, '.', ',');
            QVERIFY2(commas.read(text, 1).value() == wanted, text.c_str());
        }
        for (const char* text : {"-", ".", "-.", "1.2.3", "1-2", "--1"})
            QVERIFY2(!points.read(text, 1), text);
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

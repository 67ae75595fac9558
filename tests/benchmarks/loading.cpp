// Loads long recordings beside awk, and fails if that is too slow, too large, or out of proportion.

#include "core/formats/load.hpp"

#include <QTemporaryDir>
#include <fmt/format.h>
#include <fmt/os.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>

using namespace gridtune;

namespace {

constexpr std::uint32_t fewerRows = 1'000'000;
constexpr std::uint32_t moreRows = 10'000'000;
constexpr std::uint32_t rowsAFrame = 2000;
constexpr int repeats = 5;

constexpr double mostTimesAwk = 3;
constexpr double mostBytesARow = 100;
/// Of the ratio to awk. It leaves room for the caches, which the larger input outgrows, and for noise.
constexpr double mostGrowth = 1.25;

struct Form {
    std::string_view name;
    int decimals = 2;
    bool isById = false;
    bool is3d = false;
    bool hasDecimalCommas = false;
};

struct Cost {
    double seconds = 0;
    double bytes = 0; ///< The most that the whole process held.
};

/// Each object lives for 100 frames.
void writeRecording(const std::string& path, const Form& form, std::uint32_t rows)
{
    constexpr std::uint32_t life = 100;
    auto file = fmt::output_file(path);
    const auto writeLine = [&](std::string line) {
        if (form.hasDecimalCommas) {
            std::ranges::replace(line, ',', ';');
            std::ranges::replace(line, '.', ',');
        }
        file.print("{}\n", line);
    };
    writeLine(form.is3d ? "frame,id,x,y,z,radius,layer" : "frame,id,x,y,radius,layer");
    Random random(1);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint32_t firstId = row / (rowsAFrame * life) * rowsAFrame;
        const std::uint32_t id = form.isById ? row / life : firstId + row % rowsAFrame;
        const std::uint32_t frame = form.isById ? id / rowsAFrame * life + row % life : row / rowsAFrame;
        std::string line = fmt::format("{},{},", frame, id);
        for (int axis = 0; axis < (form.is3d ? 3 : 2); ++axis)
            line += fmt::format("{:.{}f},", random.between(0, 2000), form.decimals);
        writeLine(line + fmt::format("{},{}", 2 + id % 7, id % 10 == 0 ? "enemies" : "bullets"));
    }
}

/// From its start to its exit. A failure ends the benchmark.
Cost costOf(std::vector<const char*> words)
{
    words.push_back(nullptr);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        execvp(words.front(), const_cast<char* const*>(words.data()));
        _exit(127);
    }
    int status = -1;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        qFatal("%s failed", words.front());
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) * 1024};
}

/// The program itself, as the child whose cost is taken.
int load(const char* path, bool is3d)
{
    const auto loaded = loadScene(path, {.import = {.is3d = is3d}});
    return loaded && loaded->warnings.empty() ? 0 : 1;
}

/// One recording, and the best times and the most memory seen for it.
class Trial {
public:
    Trial(const Form& form, std::uint32_t rows) : m_form(form), m_rows(rows)
    {
        writeRecording(m_path, form, rows);
    }

    void run()
    {
        m_awk = std::min(m_awk, costOf({"awk", "-F,", "{s += $3}", m_path.c_str()}).seconds);
        const Cost cost = costOf({"/proc/self/exe", m_path.c_str(), m_form.is3d ? "3d" : "2d"});
        m_own = {std::min(m_own.seconds, cost.seconds), std::max(m_own.bytes, cost.bytes)};
    }

    double timesAwk() const { return m_own.seconds / m_awk; }
    bool isWithinBounds() const
    {
        return timesAwk() <= mostTimesAwk && m_own.bytes <= mostBytesARow * m_rows;
    }
    void print() const
    {
        fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.1f} | {:.0f} |\n", m_form.name, withCommas(m_rows),
                   m_awk, m_own.seconds, timesAwk(), m_own.bytes / m_rows);
    }

private:
    Form m_form;
    std::uint32_t m_rows;
    QTemporaryDir m_folder;
    std::string m_path = m_folder.filePath("recording.csv").toStdString();
    double m_awk = std::numeric_limits<double>::infinity();
    Cost m_own{m_awk};
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc == 3)
        return load(argv[1], std::string_view(argv[2]) == "3d");

    fmt::print(
        "| Recording | Rows | awk, s | gridtune, s | Ratio | Bytes a row |\n|---|---|---|---|---|---|\n");
    bool isWithinBounds = true;
    double growth = 0;
    for (const Form& form :
         {Form{"2 decimals"}, Form{"13 decimals", 13},
          Form{.name = "Decimal commas", .hasDecimalCommas = true},
          Form{.name = "Sorted by id", .isById = true}, Form{.name = "3D", .is3d = true}}) {
        Trial fewer(form, fewerRows);
        Trial more(form, moreRows);
        for (int repeat = 0; repeat < repeats; ++repeat) {
            fewer.run();
            more.run();
        }
        fewer.print();
        more.print();
        isWithinBounds = isWithinBounds && fewer.isWithinBounds() && more.isWithinBounds();
        // awk's time is in proportion to the rows, and follows the machine's changes of speed.
        growth = std::max(growth, more.timesAwk() / fewer.timesAwk());
    }
    fmt::print("\nThe ratio grows by at most {:.2f} times. The bounds are {} for that, {} for the ratio and "
               "{} for the bytes.\n",
               growth, mostGrowth, mostTimesAwk, mostBytesARow);
    return isWithinBounds && growth <= mostGrowth ? 0 : 1;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
}

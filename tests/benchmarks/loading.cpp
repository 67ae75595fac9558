// Loads long recordings beside awk, and fails if that is too slow, too large, or out of proportion.

#include "core/formats/load.hpp"

#include <QTemporaryDir>
#include <fmt/core.h>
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
/// Of the time for each row. It leaves room for the caches, which the larger input outgrows, and for noise.
constexpr double mostGrowth = 1.25;

struct Form {
    std::string_view name;
    int decimals = 2;
    bool isById = false;
    bool is3d = false;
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
    file.print("frame,id,x,y,{}radius,layer\n", form.is3d ? "z," : "");
    Random random(1);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint32_t firstId = row / (rowsAFrame * life) * rowsAFrame;
        const std::uint32_t id = form.isById ? row / life : firstId + row % rowsAFrame;
        const std::uint32_t frame = form.isById ? id / rowsAFrame * life + row % life : row / rowsAFrame;
        file.print("{},{},", frame, id);
        for (int axis = 0; axis < (form.is3d ? 3 : 2); ++axis)
            file.print("{:.{}f},", random.between(0, 2000), form.decimals);
        file.print("{},{}\n", 2 + id % 7, id % 10 == 0 ? "enemies" : "bullets");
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

/// Prints its row, and returns the seconds for each row of the recording.
double measure(const Form& form, std::uint32_t rows, bool& isWithinBounds)
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("recording.csv").toStdString();
    writeRecording(path, form, rows);
    double awk = std::numeric_limits<double>::infinity();
    Cost own{awk};
    for (int repeat = 0; repeat < repeats; ++repeat) {
        awk = std::min(awk, costOf({"awk", "-F,", "{s += $3}", path.c_str()}).seconds);
        const Cost cost = costOf({"/proc/self/exe", path.c_str(), form.is3d ? "3d" : "2d"});
        own = {std::min(own.seconds, cost.seconds), std::max(own.bytes, cost.bytes)};
    }
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.1f} | {:.0f} |\n", form.name, withCommas(rows), awk,
               own.seconds, own.seconds / awk, own.bytes / rows);
    isWithinBounds = isWithinBounds && own.seconds <= mostTimesAwk * awk && own.bytes <= mostBytesARow * rows;
    return own.seconds / rows;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc == 3)
        return load(argv[1], std::string_view(argv[2]) == "3d");

    fmt::print(
        "| Recording | Rows | awk, s | gridtune, s | Ratio | Bytes a row |\n|---|---|---|---|---|---|\n");
    bool isWithinBounds = true;
    double growth = 0;
    for (const Form& form : {Form{"2 decimals"}, Form{"13 decimals", 13}, Form{"Sorted by id", 2, true},
                             Form{"3D", 2, false, true}}) {
        const double fewer = measure(form, fewerRows, isWithinBounds);
        growth = std::max(growth, measure(form, moreRows, isWithinBounds) / fewer);
    }
    fmt::print(
        "\nThe time for each row grows by at most {:.2f} times. The bounds are {} for that, {} for the ratio "
        "and {} for the bytes.\n",
        growth, mostGrowth, mostTimesAwk, mostBytesARow);
    return isWithinBounds && growth <= mostGrowth ? 0 : 1;
}

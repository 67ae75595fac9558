#include "core/replay/job_file.hpp"

#include "core/replay/scratch_folder.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gridtune {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

constexpr double numberKind = 0;
constexpr double textKind = 1;
constexpr double booleanKind = 2;

bool isMadeOfWords(const DeclaredParameter& parameter)
{
    return !parameter.value.isNumber() && std::ranges::none_of(parameter.sweep, &ParameterValue::isNumber);
}

} // namespace

JobFile::JobFile(const std::filesystem::path& path, const std::filesystem::path& adapter,
                 const ReplayJob& job)
    : m_file(path)
{
    check(m_file.open(QFile::WriteOnly));
    writeText(adapter.string());
    writeNumber(dimensionsOf(job.world));
    const auto& [min, max] = job.world;
    writeNumbers(std::array{min.x, min.y, min.z, max.x, max.y, max.z, 0.0});
    writeCount(job.steps.size());
    for (const ReplayStep& step : job.steps) {
        writeCount(step.size());
        writeNumbers(step);
    }
    m_startOfLaps = m_file.pos();
}

Result<> JobFile::setLaps(std::span<const Lap* const> laps, const Declaration& declaration)
{
    if (m_status)
        check(m_file.seek(m_startOfLaps) && m_file.resize(m_startOfLaps));
    writeCount(laps.size());
    for (const Lap* lap : laps)
        writeLap(*lap, declaration);
    if (m_status)
        check(m_file.flush());
    return m_status;
}

void JobFile::writeBytes(const void* bytes, std::size_t count)
{
    const auto size = static_cast<qint64>(count);
    if (m_status && size > 0)
        check(m_file.write(static_cast<const char*>(bytes), size) == size);
}

void JobFile::writeNumbers(std::span<const double> numbers)
{
    writeBytes(numbers.data(), numbers.size_bytes());
}

void JobFile::writeText(std::string_view text)
{
    writeCount(text.size());
    writeBytes(text.data(), text.size());
}

void JobFile::writeValue(const DeclaredParameter& parameter, const ParameterValue& value)
{
    writeText(parameter.name);
    if (parameter.isFlag) {
        writeNumber(booleanKind);
        writeNumber(value == ParameterValue("true") || value == ParameterValue(1) ? 1 : 0);
    } else if (value.isNumber() && !isMadeOfWords(parameter)) {
        writeNumber(numberKind);
        writeNumber(value.number());
    } else {
        writeNumber(textKind);
        writeText(value.text());
    }
}

void JobFile::writeLap(const Lap& lap, const Declaration& declaration)
{
    const auto isGiven = [&](const DeclaredParameter& each) {
        return lap.setting.find(each.name) != nullptr;
    };
    writeCount(std::ranges::count_if(declaration.parameters, isGiven));
    for (const DeclaredParameter& parameter : declaration.parameters) {
        if (const ParameterValue* value = lap.setting.find(parameter.name))
            writeValue(parameter, *value);
    }
    writeCount(lap.plays.size());
    for (const Play& play : lap.plays)
        writeNumbers(std::array{static_cast<double>(play.step), play.limit, play.wantsAnswers ? 1.0 : 0.0});
    writeCount(lap.repeatFrom);
    // With nothing to repeat, a harness would wait for ever for the time to pass.
    writeNumber(lap.repeatFrom < lap.plays.size() ? lap.leastMilliseconds : 0);
}

void JobFile::check(bool hasSucceeded)
{
    if (!hasSucceeded)
        m_status = fail(scratchError(path().parent_path(), m_file.errorString().toStdString()));
}

} // namespace gridtune

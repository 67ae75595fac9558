// Makes the calls that script.txt lists. tests/recorders/script.hpp describes it.

#include "gridtune_recorder.hpp"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <vector>

namespace {

std::vector<std::string> split(std::istream&& text, char separator)
{
    std::vector<std::string> parts;
    for (std::string part; std::getline(text, part, separator);)
        parts.push_back(part);
    return parts;
}

void playPassive(gridtune::Recorder& recorder, const std::string& call, const std::string& text,
                 const std::string& layer, const std::vector<double>& n)
{
    if (call == "passiveCircle")
        recorder.passiveCircle(text, n[0], n[1], n[2], layer);
    else if (call == "passiveBox")
        recorder.passiveBox(text, n[0], n[1], n[2], n[3], layer);
    else if (call == "passiveSphere")
        recorder.passiveSphere(text, n[0], n[1], n[2], n[3], layer);
    else if (call == "passiveBox3")
        recorder.passiveBox3(text, n[0], n[1], n[2], n[3], n[4], n[5], layer);
}

void playQuery(gridtune::Recorder& recorder, const std::string& call, const std::string& text,
               const std::string& layer, const std::vector<double>& n)
{
    if (call == "queryPoint")
        recorder.queryPoint(n[0], n[1], layer, text);
    else if (call == "queryCircle")
        recorder.queryCircle(n[0], n[1], n[2], layer, text);
    else if (call == "queryBox")
        recorder.queryBox(n[0], n[1], n[2], n[3], layer, text);
    else if (call == "queryRay")
        recorder.queryRay(n[0], n[1], n[2], n[3], layer, text);
    else if (call == "queryFirstHit")
        recorder.queryFirstHit(n[0], n[1], n[2], n[3], layer, text);
    else if (call == "queryNearest")
        recorder.queryNearest(n[0], n[1], static_cast<int>(n[2]), n[3], layer, text);
    else if (call == "queryPoint3")
        recorder.queryPoint3(n[0], n[1], n[2], layer, text);
    else if (call == "querySphere")
        recorder.querySphere(n[0], n[1], n[2], n[3], layer, text);
    else if (call == "queryBox3")
        recorder.queryBox3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text);
    else if (call == "queryRay3")
        recorder.queryRay3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text);
    else if (call == "queryFirstHit3")
        recorder.queryFirstHit3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text);
    else if (call == "queryNearest3")
        recorder.queryNearest3(n[0], n[1], n[2], static_cast<int>(n[3]), n[4], layer, text);
    else if (call == "queryWithDefaults")
        recorder.queryNearest(n[0], n[1]);
}

void play(std::optional<gridtune::Recorder>& recorder, const std::vector<std::string>& fields)
{
    const std::string& call = fields[0];
    const std::string& text = fields[1];
    const std::string& layer = fields[2];
    std::vector<double> n;
    for (std::size_t i = 3; i < fields.size(); i += 2)
        n.push_back(std::stod(fields[i]) * std::pow(2.0, std::stoi(fields[i + 1])));

    if (call == "open")
        recorder.emplace(text);
    else if (call == "limit")
        recorder.emplace(text, static_cast<int>(n[0]), static_cast<int>(n[1]));
    else if (call == "numbered")
        recorder->circle(static_cast<int>(n[0]), 0, 0, 1);
    else if (call == "circle")
        recorder->circle(text, n[0], n[1], n[2], layer);
    else if (call == "box")
        recorder->box(text, n[0], n[1], n[2], n[3], layer);
    else if (call == "sphere")
        recorder->sphere(text, n[0], n[1], n[2], n[3], layer);
    else if (call == "box3")
        recorder->box3(text, n[0], n[1], n[2], n[3], n[4], n[5], layer);
    else if (call.find("passive") != std::string::npos)
        playPassive(*recorder, call, text, layer, n);
    else if (call.find("query") != std::string::npos)
        playQuery(*recorder, call, text, layer, n);
    else if (call == "end")
        recorder->endFrame();
    else if (call == "close")
        std::cout << (recorder->close() ? "closed" : "failed") << '\n';
    else if (call == "crash")
        std::_Exit(0);
}

} // namespace

int main()
{
    std::locale::global(std::locale(""));
    std::cout.imbue(std::locale());
    std::cout << 1.5 << '\n';
    std::optional<gridtune::Recorder> recorder;
    for (const std::string& line : split(std::ifstream("script.txt"), '\x1E'))
        play(recorder, split(std::istringstream(line), '\x1F'));
}

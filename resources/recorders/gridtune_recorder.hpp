// Records a game's colliders and queries for gridtune. Needs C++17, and neither exceptions nor RTTI.
//
//     gridtune::Recorder recorder("recording.csv");
//     // In each frame. Positions are centres. Ids and layers are text, integers or enums.
//     recorder.circle(bullet.id, bullet.x, bullet.y, bullet.radius, "bullets");
//     recorder.box("boss", boss.x, boss.y, boss.width, boss.height);  // In 3D: sphere, box3.
//     // Those are stored, and query with their own shapes. This one is only stored:
//     recorder.passiveBox(wall.id, wall.x, wall.y, wall.width, wall.height, "walls");
//     // Any other search, with an optional layer and owner:
//     recorder.queryRay(boss.x, boss.y, hero.x, hero.y, "sight", "boss");
//     recorder.endFrame();
//
// It stops after 1,800 frames or 200 MB, at close(), or when it is destroyed. A failure to write
// stops it too: that is printed on stderr, and close() then returns false.
#pragma once

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <locale>
#include <sstream>
#include <string>
#include <system_error>
#include <type_traits>
#include <utility>

namespace gridtune {

class Recorder {
public:
    /// An id or a layer.
    struct Label {
        template <class Value>
        Label(const Value& value)
        {
            // A std::string would take any other number for one character, and so give many the same text.
            static_assert(std::is_enum_v<Value> || std::is_integral_v<Value> ||
                              std::is_constructible_v<std::string, const Value&>,
                          "an id or a layer is text, an integer or an enum");
            if constexpr (std::is_enum_v<Value>)
                text = std::to_string(static_cast<std::underlying_type_t<Value>>(value));
            else if constexpr (std::is_integral_v<Value>)
                text = std::to_string(value);
            else
                text = std::string(value);
        }

        std::string text;
    };

    explicit Recorder(std::string path, int maxFrames = 1800, std::streamoff maxBytes = 200'000'000)
        : m_path(std::move(path)), m_maxFrames(maxFrames), m_bytesLeft(maxBytes)
    {
        m_rows.imbue(std::locale::classic());
        m_rows.precision(17); // Any double reads back the same from 17 digits.
        m_file.open(m_path, std::ios::binary);
        write("frame,id,layer,query,x,y,z,radius,w,h,d,to_x,to_y,to_z,k\n");
    }

    ~Recorder() { close(); }

    // Objects that are stored, and query with their own shapes.

    void circle(const Label& id, double x, double y, double radius, const Label& layer = "")
    {
        sphere(id, x, y, 0, radius, layer);
    }

    void box(const Label& id, double x, double y, double width, double height, const Label& layer = "")
    {
        box3(id, x, y, 0, width, height, 0, layer);
    }

    void sphere(const Label& id, double x, double y, double z, double radius, const Label& layer = "")
    {
        add(id, layer, "self", x, y, z, radius, "", "", "", "", "", "", "");
    }

    void box3(const Label& id, double x, double y, double z, double width, double height, double depth,
              const Label& layer = "")
    {
        add(id, layer, "self", x, y, z, "", width, height, depth, "", "", "", "");
    }

    // Objects that are stored, and never query.

    void passiveCircle(const Label& id, double x, double y, double radius, const Label& layer = "")
    {
        passiveSphere(id, x, y, 0, radius, layer);
    }

    void passiveBox(const Label& id, double x, double y, double width, double height, const Label& layer = "")
    {
        passiveBox3(id, x, y, 0, width, height, 0, layer);
    }

    void passiveSphere(const Label& id, double x, double y, double z, double radius, const Label& layer = "")
    {
        add(id, layer, "", x, y, z, radius, "", "", "", "", "", "", "");
    }

    void passiveBox3(const Label& id, double x, double y, double z, double width, double height, double depth,
                     const Label& layer = "")
    {
        add(id, layer, "", x, y, z, "", width, height, depth, "", "", "", "");
    }

    // Queries. Each finds the layers that collide with its own, and never the object whose id is `owner`.

    void queryPoint(double x, double y, const Label& layer = "", const Label& owner = "")
    {
        queryPoint3(x, y, 0, layer, owner);
    }

    void queryCircle(double x, double y, double radius, const Label& layer = "", const Label& owner = "")
    {
        querySphere(x, y, 0, radius, layer, owner);
    }

    void queryBox(double x, double y, double width, double height, const Label& layer = "",
                  const Label& owner = "")
    {
        queryBox3(x, y, 0, width, height, 0, layer, owner);
    }

    void queryRay(double x, double y, double toX, double toY, const Label& layer = "",
                  const Label& owner = "")
    {
        queryRay3(x, y, 0, toX, toY, 0, layer, owner);
    }

    void queryFirstHit(double x, double y, double toX, double toY, const Label& layer = "",
                       const Label& owner = "")
    {
        queryFirstHit3(x, y, 0, toX, toY, 0, layer, owner);
    }

    void queryNearest(double x, double y, int count = 1, double range = HUGE_VAL, const Label& layer = "",
                      const Label& owner = "")
    {
        queryNearest3(x, y, 0, count, range, layer, owner);
    }

    void queryPoint3(double x, double y, double z, const Label& layer = "", const Label& owner = "")
    {
        add(owner, layer, "overlap", x, y, z, "", "", "", "", "", "", "", "");
    }

    void querySphere(double x, double y, double z, double radius, const Label& layer = "",
                     const Label& owner = "")
    {
        add(owner, layer, "overlap", x, y, z, radius, "", "", "", "", "", "", "");
    }

    void queryBox3(double x, double y, double z, double width, double height, double depth,
                   const Label& layer = "", const Label& owner = "")
    {
        add(owner, layer, "overlap", x, y, z, "", width, height, depth, "", "", "", "");
    }

    void queryRay3(double x, double y, double z, double toX, double toY, double toZ, const Label& layer = "",
                   const Label& owner = "")
    {
        add(owner, layer, "ray", x, y, z, "", "", "", "", toX, toY, toZ, "");
    }

    void queryFirstHit3(double x, double y, double z, double toX, double toY, double toZ,
                        const Label& layer = "", const Label& owner = "")
    {
        add(owner, layer, "first", x, y, z, "", "", "", "", toX, toY, toZ, "");
    }

    void queryNearest3(double x, double y, double z, int count = 1, double range = HUGE_VAL,
                       const Label& layer = "", const Label& owner = "")
    {
        if (range >= unlimited)
            add(owner, layer, "nearest", x, y, z, "", "", "", "", "", "", "", count);
        else
            add(owner, layer, "nearest", x, y, z, range, "", "", "", "", "", "", count);
    }

    /// Writes the frame whole, so that a game that is killed leaves a good file. An empty one does not count.
    void endFrame()
    {
        if (!m_file.is_open() || m_rows.tellp() <= 0)
            return;
        write(m_rows.str());
        m_rows.str({});
        if (++m_frame >= m_maxFrames)
            stop();
    }

    /// Ends the frame and the recording. False if anything could not be written.
    bool close()
    {
        endFrame();
        stop();
        return !m_file.fail();
    }

private:
    static constexpr double unlimited = 1e30; ///< Games write no range as infinity, or as the largest float.

    /// In quotes, and with the apostrophe that keeps a spreadsheet from running it. gridtune removes both.
    static std::string field(const std::string& text)
    {
        const std::size_t start = text.find_first_not_of('\'');
        const char first = start == std::string::npos ? ' ' : text[start];
        const bool isFormula =
            first == '=' || first == '+' || first == '@' || first == '\t' ||
            (first == '-' && text.find_first_not_of("0123456789.,eE+- \t\n", start) != std::string::npos);
        std::string quoted = isFormula ? "\"'" : "\"";
        for (const char character : text)
            quoted.append(character == '"' ? 2 : 1, character);
        return quoted + '"';
    }

    template <class... Values>
    void add(const Label& id, const Label& layer, const Values&... values)
    {
        if (!m_file.is_open())
            return;
        m_rows << m_frame << ',' << field(id.text) << ',' << field(layer.text);
        ((m_rows << ',' << values), ...) << '\n';
        if (m_rows.tellp() > m_bytesLeft)
            stop();
    }

    void write(const std::string& text)
    {
        m_bytesLeft -= static_cast<std::streamoff>(text.size());
        if (m_file << text << std::flush)
            return;
        report();
        m_file.close();
    }

    void stop()
    {
        m_rows.str({});
        if (!m_file.is_open())
            return;
        m_file.close();
        if (m_file.fail())
            report();
    }

    void report() const
    {
        const std::string cause = std::generic_category().message(errno);
        std::fprintf(stderr, "gridtune: cannot write %s: %s\n", m_path.c_str(), cause.c_str());
    }

    std::string m_path;
    std::ofstream m_file;
    std::ostringstream m_rows; ///< Of the frame in progress.
    int m_frame = 0;
    int m_maxFrames;
    std::streamoff m_bytesLeft;
};

} // namespace gridtune

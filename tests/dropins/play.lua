-- Carries out each line of scenario.txt on the drop-in broadphase.lua, and writes a line to answers.txt.
local grid = require("broadphase").new()

local special_numbers = { nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }
local box, from, to, ids = {}, {}, {}, {}
local next_word

--- Gives nil for the mask `all`.
local function read_number()
    local word = next_word()
    if word == "all" then return nil end
    return special_numbers[word] or assert(tonumber(word), word)
end

local function read_box()
    for _, key in ipairs({ "min_x", "min_y", "max_x", "max_y" }) do box[key] = read_number() end
    return box
end

local function read_point(point)
    point.x = read_number()
    point.y = read_number()
    return point
end

--- The whole list, so that an id left past the count shows as a wrong answer.
local function found(count)
    return #ids > 0 and count .. " " .. table.concat(ids, " ") or tostring(count)
end

local commands = {}

function commands.insert()
    local id, layer = read_number(), read_number()
    grid:insert(id, read_box(), layer)
end

function commands.move() grid:move(read_number(), read_box()) end

function commands.remove() grid:remove(read_number()) end

function commands.clear() grid:clear() end

function commands.has() return grid:has(read_number()) and "1" or "0" end

function commands.pairs() return found(grid:find_pairs(ids)) end

function commands.query()
    local mask = read_number()
    return found(grid:query(read_box(), ids, mask))
end

function commands.ray()
    local mask = read_number()
    return found(grid:query_ray(read_point(from), read_point(to), ids, mask))
end

function commands.nearest()
    local mask, count, range = read_number(), read_number(), read_number()
    return found(grid:query_nearest(read_point(from), count, ids, range, mask))
end

function commands.cells()
    local cells = grid:cells()
    local words = { #cells }
    for i, cell in ipairs(cells) do
        local b = cell.box
        words[i + 1] = ("%d %.17g %.17g %.17g %.17g"):format(cell.depth, b.min_x, b.min_y, b.max_x, b.max_y)
    end
    return table.concat(words, " ")
end

local answers = assert(io.open("answers.txt", "w"))
for line in io.lines("scenario.txt") do
    next_word = line:gmatch("%S+")
    local is_accepted, answer = pcall(assert(commands[next_word()], line))
    -- A refusal names the line that made the call. An error anywhere else is a fault in the drop-in.
    if not is_accepted and not tostring(answer):find("^[^:]*play%.lua:") then error(answer, 0) end
    answers:write(is_accepted and (answer or "ok") or "refused", "\n")
end
answers:close()

-- Replays a job through a Lua adapter, in LuaJIT or Lua 5.1 to 5.4. The manual's page "Harnesses" gives the
-- job and the result.
local clock, floor, huge, max, type = os.clock, math.floor, math.huge, math.max, type
local optional_calls = { "remove", "move", "clear", "finish", "ray", "nearest", "pairs" }
local result_file = assert(io.open(os.getenv("GRIDTUNE_RESULT"), "ab"))

local function write(...)
    result_file:write(...)
    result_file:flush()
end

--- Ends with no stack trace, which would show only this file.
local function refuse(mistake, ...)
    io.stderr:write("Error: ", mistake:format(...), "\n")
    os.exit(1)
end

local function show(value)
    if type(value) == "string" then return ("%q"):format(value:sub(1, 60)) end
    return (type(value) == "table" or type(value) == "function") and "a " .. type(value) or tostring(value)
end

--- Exact, and with a point even if the adapter has set a locale.
local function number_text(number)
    return (("%.17g"):format(number):gsub(",", "."))
end

local function read_file(path)
    local file = assert(io.open(path, "rb"))
    local text = assert(file:read("*a"))
    file:close()
    return text
end

local function read_job()
    local bytes, at = read_file(os.getenv("GRIDTUNE_JOB")), 1
    local unpack_bytes = rawget(string, "unpack") -- From Lua 5.3.
    local function number()
        at = at + 8
        if unpack_bytes then return (unpack_bytes("<d", bytes, at - 8)) end
        local a, b, c, d, e, f, g, h = bytes:byte(at - 8, at - 1)
        local sign, exponent = h < 128 and 1 or -1, h % 128 * 16 + floor(g / 16)
        local fraction = (((((g % 16 * 256 + f) * 256 + e) * 256 + d) * 256 + c) * 256 + b) * 256 + a
        if exponent == 0 then return sign * fraction * 2 ^ -52 * 2 ^ -1022 end
        return sign * (1 + fraction * 2 ^ -52) * 2 ^ (exponent - 1023) -- The top exponent gives infinity.
    end
    local function text()
        local size = floor(number())
        at = at + size
        return bytes:sub(at - size, at - 1)
    end
    local function list(read, count)
        local items = {}
        for i = 1, count or number() do items[i] = read() end
        return items
    end
    local function value()
        local name, kind = text(), number()
        if kind == 1 then return { name, text() } end
        local given = number()
        if kind == 2 then return { name, given ~= 0 } end
        return { name, given == floor(given) and floor(given) or given } -- `floor` gives an integer.
    end

    local path, is_3d, world_shape = text(), number() == 3, list(number, 7)
    local steps = list(function() return list(number) end)
    local function play()
        return { step = steps[number() + 1], limit = number(), wants_answers = number() ~= 0 }
    end
    local laps = list(function()
        return { values = list(value), plays = list(play), repeat_from = number() + 1, least = number() }
    end)
    return path, is_3d, world_shape, laps
end

local jit = rawget(_G, "jit")
write("runtime ", jit and jit.version or _VERSION, "\n")
local path, is_3d, world_shape, laps = read_job()

-- The adapter and its parameters

local function describe(name, value)
    if type(value) == "number" and math.abs(value) < huge then return "number " .. number_text(value) end
    if type(value) == "boolean" then return "flag " .. tostring(value) end
    if type(value) == "string" and value:find("^[^\r\n]+$") then return "word " .. value end
    refuse("the parameter %s has the value %s; use a finite number, a word, true or false", name, show(value))
end

local function declare(name, entry)
    if type(entry) ~= "table" then entry = { value = entry } end
    local value, sweep = entry.value, entry.sweep or {}
    local is_valid = value ~= nil and type(sweep) == "table"
    for key in pairs(entry) do is_valid = is_valid and (key == "value" or key == "sweep") end
    if not is_valid then refuse("the parameter %s must be like { value = 4, sweep = { 2, 4, 8 } }", name) end
    write("parameter ", name, "\nvalue ", describe(name, value), "\n")
    for _, other in ipairs(sweep) do
        if type(other) ~= type(value) then
            refuse("the parameter %s is a %s, but its sweep has %s", name, type(value), show(other))
        end
        write("sweep ", describe(name, other), "\n")
    end
    return value
end

--- A table has no order, so max_depth comes first and the others by name.
local function declare_all(parameters)
    local shape = "parameters must be like { max_depth = { value = 4 } }, but %s"
    if type(parameters) ~= "table" then refuse(shape, "is " .. show(parameters)) end
    local names, declared = {}, {}
    for name in pairs(parameters) do
        if type(name) ~= "string" or not name:find("^[^\r\n]+$") then
            refuse(shape, "has the key " .. show(name))
        end
        names[#names + 1] = name
    end
    table.sort(names, function(a, b) return b ~= "max_depth" and (a == "max_depth" or a < b) end)
    for _, name in ipairs(names) do declared[name] = declare(name, parameters[name]) end
    return declared
end

local function load_adapter()
    local folder = path:match("^(.*)[/\\]")
    package.path = ("%s/?.lua;%s/?/init.lua;./?.lua;./?/init.lua;%s"):format(folder, folder, package.path)
    -- Lua 5.1 does not skip a byte order mark. With "@", Lua shortens a long path from its front.
    local source = read_file(path):gsub("^\239\187\191", ""):gsub("^#", "--")
    local chunk, syntax_error = (rawget(_G, "loadstring") or load)(source, "@" .. path)
    if not chunk then refuse("%s", syntax_error) end
    local adapter = chunk()
    if type(adapter) ~= "table" or type(adapter.create) ~= "function" then
        refuse("the adapter must end with `return { parameters = parameters, create = create }`")
    end
    return adapter.create, declare_all(adapter.parameters or {})
end

local create, declared = load_adapter()

--- Lua 5.1 cannot name a function's arguments.
local function refuse_self(name, call)
    if (jit or _VERSION ~= "Lua 5.1") and type(call) == "function" and debug.getlocal(call, 1) == "self" then
        refuse("%s is called with a dot, so it must not take self", name)
    end
end
refuse_self("create", create)

local structure, is_structure_checked

local function create_structure(setting, world)
    structure = create(setting, world)
    for _, name in ipairs({ "insert", "query" }) do
        if type(structure) ~= "table" or type(structure[name]) ~= "function" then
            refuse("create must return a table with the function %s, but returned %s", name,
                type(structure) == "table" and "one without it" or show(structure))
        end
        if not is_structure_checked then refuse_self(name, structure[name]) end
    end
    is_structure_checked = true
end

-- Objects

local function make_object(id, layer)
    return {
        id = id, layer = layer,
        min_x = 0, min_y = 0, max_x = 0, max_y = 0, x = 0, y = 0, width = 0, height = 0,
    }
end

local function place(object, code, at)
    local min_x, min_y, max_x, max_y = code[at], code[at + 1], code[at + 3], code[at + 4]
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    object.x, object.y = (min_x + max_x) / 2, (min_y + max_y) / 2
    object.width, object.height = max_x - min_x, max_y - min_y
    if code[at + 6] > 0 then
        object.radius = code[at + 6]
    elseif object.radius then
        object.radius = nil
    end
    if is_3d then
        local min_z, max_z = code[at + 2], code[at + 5]
        object.min_z, object.max_z, object.z, object.depth = min_z, max_z, (min_z + max_z) / 2, max_z - min_z
    end
    return object
end

local function place_point(point, code, at)
    point.x, point.y = code[at], code[at + 1]
    if is_3d then point.z = code[at + 2] end
    return point
end

local world, area, from, to = place(make_object(-1, 0), world_shape, 1), make_object(-1, 0), {}, {}
--- Each object by its id, and by itself too, so that one look-up both checks and resolves a candidate.
local objects = {}
local found, found_count = {}, 0
local lists_to_check = 200 -- Only the first few are searched for keys that a list cannot have.

--- For a candidate that is not in `objects`, such as a copy of one.
local function resolve(candidate, call)
    local object = type(candidate) == "table" and objects[candidate.id]
    if object then return object end
    local cause = (structure.unwrap and "unwrap" or call) .. " returned the candidate " .. show(candidate)
    if type(candidate) == "number" then refuse("%s, but no object has that id", cause) end
    refuse("%s, which is neither an object from insert nor an id%s", cause,
        structure.unwrap and "" or "; add unwrap(candidate) to get one from it")
end

local function check_list(candidates, call)
    if type(candidates) ~= "table" then
        refuse("%s must return a list of candidates, but returned %s", call, show(candidates))
    end
    lists_to_check = lists_to_check - 1
    for key in pairs(candidates) do
        if type(key) == "table" or type(key) == "number" and (key < 1 or key > #candidates) then
            refuse("%s must return a list that counts from 1, but one of its keys is %s", call, show(key))
        end
    end
end

--- Notes the candidates that touch the box, as a game would. Its test of circles has only one branch, which
--- matters to LuaJIT. A list that starts with an object from `insert` is taken to hold only those.
local function test_candidates(candidates, call, box)
    if lists_to_check > 0 or type(candidates) ~= "table" then check_list(candidates, call) end
    local min_x, min_y, max_x, max_y = box.min_x, box.min_y, box.max_x, box.max_y
    local unwrap, known, ids, count = structure.unwrap, objects, found, found_count
    local are_objects = not unwrap and candidates[1] and known[candidates[1]] == candidates[1]
    local has_one_branch = jit and box.radius
    for i = 1, #candidates do
        local other = candidates[i]
        if not are_objects or type(other) ~= "table" then
            if unwrap then other = unwrap(other) end
            other = known[other] or resolve(other, call)
        end
        local touches
        if has_one_branch then
            touches = 0 >= max(other.min_x - max_x, min_x - other.max_x,
                other.min_y - max_y, min_y - other.max_y)
        else
            touches = other.min_x <= max_x and min_x <= other.max_x
                and other.min_y <= max_y and min_y <= other.max_y
        end
        if touches and (not is_3d or other.min_z <= box.max_z and box.min_z <= other.max_z) then
            count = count + 1
            ids[count] = other.id
        end
    end
    found_count = count + 1
    ids[found_count] = -1
end

--- Notes the pairs whose boxes touch.
local function test_pairs(candidates)
    if lists_to_check > 0 or type(candidates) ~= "table" then check_list(candidates, "pairs") end
    if #candidates % 2 == 1 then
        refuse("pairs must return two candidates for each pair, but its list has %d", #candidates)
    end
    local unwrap, known, ids, count = structure.unwrap, objects, found, found_count
    for i = 1, #candidates, 2 do
        local a, b = candidates[i], candidates[i + 1]
        if unwrap then a, b = unwrap(a), unwrap(b) end
        a, b = known[a] or resolve(a, "pairs"), known[b] or resolve(b, "pairs")
        if a.min_x <= b.max_x and b.min_x <= a.max_x and a.min_y <= b.max_y and b.min_y <= a.max_y
            and (not is_3d or a.min_z <= b.max_z and b.min_z <= a.max_z) then
            ids[count + 1], ids[count + 2] = a.id, b.id
            count = count + 2
        end
    end
    found_count = count + 1
    ids[found_count] = -1
end

-- Playing

--- Carries out up to 128 operations, the commonest kinds first, and returns where the next one is.
local function run_batch(code, at, setting)
    for _ = 1, 128 do
        local operation, id = code[at], code[at + 1]
        if operation == 8 then
            place(objects[id], code, at + 2)
            at = at + 9
        elseif operation == 3 then
            structure.insert(objects[id])
            at = at + 2
        elseif operation == 6 then
            test_candidates(structure.query(objects[id]), "query", objects[id])
            at = at + 2
        elseif operation == 4 or operation == 5 then
            structure[operation == 4 and "remove" or "move"](objects[id])
            at = at + 2
        elseif operation == 9 then
            area.item = nil
            test_candidates(structure.query(place(area, code, at + 1)), "query", area)
            at = at + 8
        elseif operation == 10 then
            local candidates = structure.ray(place_point(from, code, at + 8), place_point(to, code, at + 11))
            test_candidates(candidates, "ray", place(area, code, at + 1))
            at = at + 14
        elseif operation == 11 then
            local point, count, range = place_point(from, code, at + 8), floor(code[at + 11]), code[at + 12]
            test_candidates(structure.nearest(point, count, range), "nearest", place(area, code, at + 1))
            at = at + 13
        elseif operation == 7 then
            local object = make_object(floor(id), floor(code[at + 2]))
            objects[objects[id] or object] = nil
            objects[id], objects[object] = object, object
            at = at + 3
        elseif operation == 12 then
            area.layer = floor(code[at + 1])
            at = at + 2
        elseif operation == 13 then
            test_pairs(structure.pairs())
            at = at + 1
        elseif operation == 0 then
            create_structure(setting, world)
            at = at + 1
        elseif operation then
            structure[operation == 1 and "clear" or "finish"]()
            at = at + 1
        else
            break
        end
    end
    return at
end

--- Returns whether the play kept its limit.
local function run_play(play, setting)
    local step, at, start, spent = play.step, 1, clock(), 0
    found_count = 0
    while step[at] do
        at = run_batch(step, at, setting)
        spent = (clock() - start) * 1000
        if spent > play.limit then return false end
    end
    write("played ", number_text(spent), "\n")
    if play.wants_answers then
        write(found_count > 0 and "found " or "found", table.concat(found, " ", 1, found_count), "\n")
    end
    return true
end

--- Plays the part of the lap that repeats for 15 ms, and reports nothing.
local function warm_up(lap, setting)
    local warm = clock() + 0.015
    repeat
        for index = lap.repeat_from, #lap.plays do
            local step, at = lap.plays[index].step, 1
            found_count = 0
            while step[at] do at = run_batch(step, at, setting) end
        end
    until clock() >= warm
end

--- Returns whether the lap kept its limits.
local function run_lap(lap)
    local setting = {}
    for name, value in pairs(declared) do setting[name] = value end
    for _, entry in ipairs(lap.values) do setting[entry[1]] = entry[2] end
    local function run_plays(first, last)
        for index = first, last do
            if not run_play(lap.plays[index], setting) then return false end
        end
        return true
    end
    -- LuaJIT compiles the paths that it first sees taken, which would favour the setting that ran first.
    local compiles_afresh = jit and lap.least > 0
    if compiles_afresh then jit.flush() end
    if not run_plays(1, math.min(lap.repeat_from - 1, #lap.plays)) then return false end
    if compiles_afresh then warm_up(lap, setting) end
    if lap.repeat_from > 1 then collectgarbage() end
    local start = clock()
    repeat
        if not run_plays(lap.repeat_from, #lap.plays) then return false end
    until (clock() - start) * 1000 >= lap.least
    return true
end

collectgarbage() -- The job's bytes would hold off the first collections.
write("ready\n")
for _, lap in ipairs(laps) do
    local is_over, line = not run_lap(lap), "done"
    for _, name in ipairs(optional_calls) do
        if structure and type(structure[name]) == "function" then line = line .. " " .. name end
    end
    write(is_over and "over\n" or "", line, "\n")
    structure = nil
end
os.exit(0)

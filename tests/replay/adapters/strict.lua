-- An adapter that has every optional function, and fails if the harness breaks a promise.
local scan = require("src.scan")

local parameters = {
    dimensions = 2,
    ratio = { value = 0.1, sweep = { 1e-7, 0.1 } },
    returns = { value = "wrappers", sweep = { "wrappers", "objects", "ids" } },
    moves = { value = false, sweep = { false, true } },
    max_depth = 3,
    pairs = false,
}

local function is_integer(number)
    return tostring(number):find("^%d+$") -- From Lua 5.3, a float is written as "3.0".
end

local function box_of(shape)
    local box = {}
    for key, value in pairs(shape) do box[key] = key:find("^m.._.$") and value or nil end
    return box
end

local function has_its_old_box(object)
    for key, value in pairs(object.item.box) do
        if object[key] ~= value then return false end
    end
    return true
end

local function check_shape(shape, dimensions)
    assert(is_integer(shape.layer) and shape.layer <= 3)
    for axis, size in pairs({ x = "width", y = "height", z = dimensions == 3 and "depth" or nil }) do
        local min, max = shape["min_" .. axis], shape["max_" .. axis]
        assert(shape[axis] == (min + max) / 2 and shape[size] == max - min)
    end
    assert(dimensions == 3 or not (shape.z or shape.min_z))
    assert(not shape.radius or math.abs(shape.radius - shape.width / 2) < 1e-9)
end

local function create(setting, world)
    assert(setting.ratio == 0.1 and type(setting.moves) == "boolean" and is_integer(setting.dimensions))
    assert(world.min_x == 0 and world.max_y == 1000)
    check_shape(world, setting.dimensions)
    local structure, stored, is_finished, frames, round_objects, moved = {}, {}, false, 0, 0, 0

    local function where(test)
        assert(is_finished)
        local wrappers = {}
        for _, wrapper in pairs(stored) do wrappers[#wrappers + 1] = test(wrapper.box) and wrapper or nil end
        return wrappers
    end
    local function answer(wrappers, count)
        local list = {}
        for i = 1, math.min(#wrappers, count or #wrappers) do
            local object = wrappers[i].object
            list[i] = ({ wrappers = wrappers[i], objects = object, ids = object.id })[setting.returns]
        end
        return list
    end
    local function touching(area)
        return answer(where(function(box) return scan.touches(box, area) end))
    end

    function structure.insert(object)
        check_shape(object, setting.dimensions)
        assert(is_integer(object.id) and not stored[object.id])
        object.item = object.item or { object = object }
        assert(object.item.object == object)
        object.item.box, stored[object.id], is_finished = box_of(object), object.item, false
        round_objects = round_objects + (object.radius and 1 or 0)
    end
    function structure.remove(object)
        assert(stored[object.id].object == object and has_its_old_box(object))
        stored[object.id] = nil
    end
    structure.move = setting.moves and function(object)
        assert(stored[object.id].object == object and not has_its_old_box(object))
        object.item.box, moved = box_of(object), moved + 1
    end or nil
    function structure.clear() stored = {} end
    function structure.finish()
        assert(not next(stored) or round_objects > 0)
        assert((moved > 0) == (setting.moves and frames > 0))
        is_finished, frames = true, frames + 1
    end
    structure.unwrap = setting.returns == "wrappers" and function(wrapper) return wrapper.object end or nil
    function structure.query(area)
        check_shape(area, setting.dimensions)
        if area.id == -1 then
            assert(area.item == nil)
            area.item = "left over"
        else
            assert(stored[area.id].object == area and not setting.pairs)
        end
        return touching(area)
    end
    -- Each pair comes twice, and even if it is apart in z.
    structure.pairs = setting.pairs and function()
        local wrappers = {}
        for _, a in pairs(stored) do
            for _, b in ipairs(where(function(box) return box ~= a.box and scan.touches(box, a.box) end)) do
                wrappers[#wrappers + 1], wrappers[#wrappers + 2] = a, b
            end
        end
        return answer(wrappers)
    end or nil
    function structure.ray(from, to)
        assert((from.z ~= nil and to.z ~= nil) == (setting.dimensions == 3))
        return touching({ min_x = math.min(from.x, to.x), min_y = math.min(from.y, to.y),
            max_x = math.max(from.x, to.x), max_y = math.max(from.y, to.y) })
    end
    function structure.nearest(point, count, range)
        assert(is_integer(count))
        local wrappers = where(function(box) return scan.distance(point, box) <= range end)
        for _, wrapper in ipairs(wrappers) do wrapper.distance = scan.distance(point, wrapper.box) end
        table.sort(wrappers, function(a, b) return a.distance < b.distance end)
        return answer(wrappers, count)
    end
    return structure
end

return { parameters = parameters, create = create }

-- A spatial hash from gridtune. It finds the boxes that touch each other, a box or a ray, and those nearest
-- to a point. It has no bounds, and runs in LÖVE, Defold, LuaJIT and Lua 5.1 to 5.4.
-- It is under the MIT licence, and is yours to keep and change.

---@alias Broadphase.Box { min_x: number, min_y: number, max_x: number, max_y: number }
---@alias Broadphase.Point { x: number, y: number }

--- Each list keeps its length in `count`. What lies past that is spare, so a steady frame makes no garbage.
---@class Broadphase
---@field package cell_size number
---@field package by_id table<integer, table> The objects. Each is in the cells from x0, y0 to x1, y1.
---@field package objects table The same as a list, in which each knows its `index`.
---@field package oversized table The objects that are in no cell. Every search checks them.
---@field package by_key table<integer, table> The cells that have objects. Each is a list of those.
---@field package occupied table The same as a list, in which each knows its `index`.
---@field package best table The results of a ray or a nearest search: see `begin_ranking`.
local Broadphase = {}
Broadphase.__index = Broadphase

-- gridtune: begin scene
Broadphase.defaults = { cell_size = 64 }
Broadphase.world = { min_x = 0, min_y = 0, max_x = 1024, max_y = 1024 }
Broadphase.layers = { ["default"] = 0 }
Broadphase.collision_masks = { [0] = 0x1 }
Broadphase.passive_layers = 0x0
-- gridtune: end scene

local floor, abs, min, max, huge = math.floor, math.abs, math.min, math.max, math.huge
local MAX_ID, ALL_LAYERS = 4194303, 0xFFFFFFFF
-- LuaJIT compiles `max` without a branch, so one `max` rejects a box faster than several comparisons do.
-- In plain Lua it is a function call, and slower.
local IS_JIT = rawget(_G, "jit") ~= nil
local MAX_CELLS = 1024 -- An object that covers more is oversized, so that it cannot exhaust memory.
-- A cell's key is x * STRIDE + y, which is exact up to MAX_INDEX. Cells that share a key are too far apart
-- for one object to be in both, so they only cost some tests.
local STRIDE, MAX_INDEX = 65521, 2 ^ 36

-- The private functions, which follow the public calls.
local check_box, check_point, stored, has_layer, pairs_with, gap_between, truncate
local fits_cells, link, unlink, add_pairs
local begin_ranking, end_ranking, rank_by_ray, rank_by_distance, rank_along, rank_ring

---@param options? { cell_size?: number }
---@return Broadphase
function Broadphase.new(options)
    local cell_size = options and options.cell_size or Broadphase.defaults.cell_size
    if not (cell_size > 0 and cell_size < huge) then error("cell_size must be finite and above 0", 2) end
    return setmetatable({
        cell_size = cell_size, by_id = {}, objects = { count = 0 }, oversized = { count = 0 },
        by_key = {}, occupied = { count = 0 }, best = { count = 0, search = 0 },
    }, Broadphase)
end

--- Stores an object. The box is copied.
---@param id integer From 0 to 4,194,303.
---@param box Broadphase.Box
---@param layer? integer One of `Broadphase.layers`, or 0 if it is left out.
function Broadphase:insert(id, box, layer)
    layer = layer or 0
    if type(id) ~= "number" or not (id >= 0 and id <= MAX_ID and id == floor(id)) then
        error("an id must be a whole number from 0 to " .. MAX_ID .. ", but is " .. tostring(id), 2)
    end
    if self.by_id[id] then error("the id " .. id .. " is already stored", 2) end
    if not pairs_with[layer] then error(tostring(layer) .. " is not a number in Broadphase.layers", 2) end
    local min_x, min_y, max_x, max_y = check_box(box)
    local objects, size = self.objects, self.cell_size
    local index = objects.count + 1
    local object = objects[index] or {
        min_x = 0, min_y = 0, max_x = 0, max_y = 0, x0 = 0, y0 = 0, x1 = 0, y1 = 0,
        id = 0, layer = 0, index = 0, is_oversized = false, search = 0, distance = 0,
    }
    object.id, object.layer, object.index = floor(id), layer, index
    objects[index], objects.count, self.by_id[id] = object, index, object
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    link(self, object, floor(min_x / size), floor(min_y / size), floor(max_x / size), floor(max_y / size))
end

--- Gives a stored object another box.
---@param id integer
---@param box Broadphase.Box
function Broadphase:move(id, box)
    local object, size = stored(self, id), self.cell_size
    local min_x, min_y, max_x, max_y = check_box(box)
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    local x0, y0, x1, y1 = floor(min_x / size), floor(min_y / size), floor(max_x / size), floor(max_y / size)
    if x0 ~= object.x0 or y0 ~= object.y0 or x1 ~= object.x1 or y1 ~= object.y1 then
        unlink(self, object)
        link(self, object, x0, y0, x1, y1)
    end
end

---@param id integer
function Broadphase:remove(id)
    local object, objects = stored(self, id), self.objects
    unlink(self, object)
    local count, index = objects.count, object.index
    local last = objects[count]
    objects[index], objects[count], last.index = last, object, index
    objects.count, self.by_id[id] = count - 1, nil
end

--- Forgets every object, and keeps the memory for the next ones.
function Broadphase:clear()
    local objects, by_id, occupied, by_key = self.objects, self.by_id, self.occupied, self.by_key
    for i = 1, objects.count do by_id[objects[i].id] = nil end
    for i = 1, occupied.count do by_key[occupied[i].key] = nil end
    objects.count, occupied.count, self.oversized.count = 0, 0, 0
end

---@param id integer
---@return boolean
function Broadphase:has(id)
    return self.by_id[id] ~= nil
end

--- Finds the pairs whose boxes touch and whose layers collide, unless both layers are passive.
---@param ids integer[] Is filled with a1, b1, a2, b2 and so on.
---@return integer count The number of pairs.
function Broadphase:find_pairs(ids)
    local occupied, objects, oversized, found = self.occupied, self.objects, self.oversized, 0
    for i = 1, occupied.count do found = add_pairs(occupied[i], ids, found) end
    for i = 1, oversized.count do
        local a = oversized[i]
        local partners = pairs_with[a.layer]
        for j = 1, objects.count do
            local b = objects[j]
            if b.min_x <= a.max_x and a.min_x <= b.max_x and b.min_y <= a.max_y and a.min_y <= b.max_y
                and partners[b.layer] and (not b.is_oversized or a.id < b.id) then
                ids[found + 1], ids[found + 2], found = a.id, b.id, found + 2
            end
        end
    end
    return floor(truncate(ids, found) / 2)
end

--- Finds the objects whose boxes touch the box, in no order.
---@param box Broadphase.Box
---@param ids integer[] Is filled with their ids.
---@param mask? integer The layers to find, such as `Broadphase.collision_masks[layer]`. All if left out.
---@return integer count
function Broadphase:query(box, ids, mask)
    local min_x, min_y, max_x, max_y = check_box(box)
    local size, by_key, others, found = self.cell_size, self.by_key, self.objects, 0
    local x0, y0, x1, y1 = floor(min_x / size), floor(min_y / size), floor(max_x / size), floor(max_y / size)
    mask = mask or ALL_LAYERS
    if fits_cells(x0, y0, x1, y1, others.count) then
        others = self.oversized
        for x = x0, x1 do
            for y = y0, y1 do
                local cell = by_key[x * STRIDE + y]
                for i = 1, cell and cell.count or 0 do
                    local b = cell[i]
                    if not (IS_JIT and gap_between(b, min_x, min_y, max_x, max_y) > 0)
                        and b.min_x <= max_x and min_x <= b.max_x and b.min_y <= max_y and min_y <= b.max_y
                        and (x == x0 or x == b.x0) and (y == y0 or y == b.y0) -- The first cell that has both.
                        and has_layer(mask, b.layer) then
                        found = found + 1
                        ids[found] = b.id
                    end
                end
            end
        end
    end
    for i = 1, others.count do
        local b = others[i]
        if b.min_x <= max_x and min_x <= b.max_x and b.min_y <= max_y and min_y <= b.max_y
            and has_layer(mask, b.layer) then
            found = found + 1
            ids[found] = b.id
        end
    end
    return truncate(ids, found)
end

--- Finds the objects whose boxes the segment touches, in the order in which it enters them.
---@param from Broadphase.Point
---@param to Broadphase.Point
---@param ids integer[] Is filled with their ids.
---@param mask? integer
---@return integer count
function Broadphase:query_ray(from, to, ids, mask)
    local x, y = check_point(from)
    local to_x, to_y = check_point(to)
    local best, size = begin_ranking(self.best, x, y, huge, huge, mask), self.cell_size
    best.dx, best.dy = to_x - x, to_y - y
    if to_x < x then x, y, to_x, to_y = to_x, to_y, x, y end
    local reach = max(abs(x), abs(y), abs(to_x), abs(to_y)) / size
    if reach < MAX_INDEX and (abs(best.dx) + abs(best.dy)) / size < self.objects.count then
        rank_along(self.by_key, best, x / size, y / size, to_x / size, to_y / size, (reach + 1) * 1e-14)
        rank_by_ray(best, self.oversized)
    else
        rank_by_ray(best, self.objects)
    end
    return end_ranking(best, ids)
end

--- Finds the objects whose boxes are nearest to the point, nearest first.
---@param point Broadphase.Point
---@param count integer The most to find.
---@param ids integer[] Is filled with their ids.
---@param range? number The greatest distance. Infinite if it is left out.
---@param mask? integer
---@return integer count
function Broadphase:query_nearest(point, count, ids, range, mask)
    local x, y = check_point(point)
    range = range or huge
    if not (count >= 0 and range >= 0) then error("a count or a range may not be negative or NaN", 2) end
    if count < 1 then return truncate(ids, 0) end
    local bound = range ^ 2 * (1 + 4e-16) -- Squaring may round a root down.
    local best, size = begin_ranking(self.best, x, y, floor(count), bound, mask), self.cell_size
    local cell_x, cell_y, ring = floor(x / size), floor(y / size), 0
    -- The distance in cells to the nearest side of the point's own cell, less a margin for rounding.
    local inset = 0.5 - max(abs(x / size - cell_x - 0.5), abs(y / size - cell_y - 0.5)) - 1e-4
    rank_by_distance(best, self.oversized)
    while fits_cells(cell_x - ring, cell_y - ring, cell_x + ring, cell_y + ring, self.objects.count) do
        rank_ring(self.by_key, best, cell_x * STRIDE + cell_y, ring)
        if (max(ring + inset, 0) * size) ^ 2 > best.bound then return end_ranking(best, ids) end
        ring = ring + 1
    end
    rank_by_distance(best, self.objects) -- There are fewer objects than cells to look in.
    return end_ranking(best, ids)
end

---- Cells ----

--- Whether the cells from x0, y0 to x1, y1 all have exact keys, and are at most `limit`.
function fits_cells(x0, y0, x1, y1, limit)
    return x0 > -MAX_INDEX and y0 > -MAX_INDEX and x1 < MAX_INDEX and y1 < MAX_INDEX
        and (x1 - x0 + 1.0) * (y1 - y0 + 1.0) <= limit
end

--- Keeps the order, so that `add_pairs` has little to sort.
local function take_out(list, object)
    local at = 1
    while list[at] ~= object do at = at + 1 end
    list.count = list.count - 1
    for i = at, list.count do list[i] = list[i + 1] end
end

function link(self, object, x0, y0, x1, y1)
    object.x0, object.y0, object.x1, object.y1 = x0, y0, x1, y1
    object.is_oversized = not fits_cells(x0, y0, x1, y1, MAX_CELLS)
    if object.is_oversized then
        local oversized = self.oversized
        oversized.count = oversized.count + 1
        oversized[oversized.count] = object
        return
    end
    local by_key, occupied = self.by_key, self.occupied
    for x = x0, x1 do
        for key = x * STRIDE + y0, x * STRIDE + y1 do
            local cell = by_key[key]
            if not cell then
                local index = occupied.count + 1
                cell = occupied[index] or { count = 0, key = 0, index = 0 }
                cell.count, cell.key, cell.index = 0, key, index
                occupied[index], occupied.count, by_key[key] = cell, index, cell
            end
            local count = cell.count + 1
            cell[count], cell.count = object, count
        end
    end
end

function unlink(self, object)
    if object.is_oversized then return take_out(self.oversized, object) end
    local by_key, occupied = self.by_key, self.occupied
    for x = object.x0, object.x1 do
        for key = x * STRIDE + object.y0, x * STRIDE + object.y1 do
            local cell = by_key[key]
            take_out(cell, object)
            if cell.count == 0 then
                local count, index = occupied.count, cell.index
                local last = occupied[count]
                occupied[index], occupied[count], last.index = last, cell, index
                occupied.count, by_key[key] = count - 1, nil
            end
        end
    end
end

--- An insertion sort, which is the fastest on a list that was sorted a frame ago.
local function sort_by_min_x(list)
    for i = 2, list.count do
        local object, at = list[i], i
        local min_x = object.min_x
        while at > 1 and list[at - 1].min_x > min_x do list[at], at = list[at - 1], at - 1 end
        list[at] = object
    end
end

--- Sweeps the cell from left to right. Only the first cell that has both objects reports a pair.
function add_pairs(cell, ids, found)
    sort_by_min_x(cell)
    local count, key = cell.count, cell.key
    for i = 1, count - 1 do
        local a = cell[i]
        local min_y, max_x, max_y, partners = a.min_y, a.max_x, a.max_y, pairs_with[a.layer]
        for j = i + 1, count do
            local b = cell[j]
            if b.min_x > max_x then break end
            if not (IS_JIT and max(b.min_y - max_y, min_y - b.max_y) > 0)
                and b.min_y <= max_y and min_y <= b.max_y
                and partners[b.layer] and b.x0 * STRIDE + max(a.y0, b.y0) == key then
                ids[found + 1], ids[found + 2], found = a.id, b.id, found + 2
            end
        end
    end
    return found
end

---- Rays and nearest searches ----

--- `best` lists the `limit` objects of least `distance` so far. None beyond `bound` can join them. An object
--- may be in several cells, so it notes the last `search` that met it.
function begin_ranking(best, x, y, limit, bound, mask)
    best.x, best.y, best.limit, best.bound, best.mask = x, y, limit, bound, mask or ALL_LAYERS
    best.count, best.search = 0, best.search + 1
    return best
end

local SHORT_LIST = 64 -- A list is kept in order up to this length. A longer one is sorted in batches.

local function is_before(a, b)
    return a.distance < b.distance or a.distance == b.distance and a.id < b.id
end

local function sort_batch(best)
    truncate(best, best.count)
    table.sort(best, is_before)
    if best.count >= best.limit then best.count, best.bound = best.limit, best[best.limit].distance end
end

local function offer(best, object, distance)
    if object.search == best.search or not has_layer(best.mask, object.layer) then return end
    object.search, object.distance = best.search, distance
    local at, limit = best.count + 1, best.limit
    best[at], best.count = object, at
    if at <= SHORT_LIST then
        while at > 1 and is_before(object, best[at - 1]) do best[at], at = best[at - 1], at - 1 end
        best[at] = object
        if best.count >= limit then best.count, best.bound = limit, best[limit].distance end
    elseif at >= 2 * limit then
        sort_batch(best)
    end
end

function end_ranking(best, ids)
    if best.count > SHORT_LIST then sort_batch(best) end
    for i = 1, best.count do ids[i] = best[i].id end
    return truncate(ids, best.count)
end

--- The fraction of the segment at which it enters the box, or nil. It divides, since a rounded reciprocal
--- would miss some exact touches.
local function entry_of(box, x, y, dx, dy)
    local near_x, far_x = (box.min_x - x) / dx, (box.max_x - x) / dx
    local near_y, far_y = (box.min_y - y) / dy, (box.max_y - y) / dy
    if dx < 0 then near_x, far_x = far_x, near_x end
    if dy < 0 then near_y, far_y = far_y, near_y end
    if dx == 0 then near_x, far_x = 0, box.min_x <= x and x <= box.max_x and 1 or -1 end
    if dy == 0 then near_y, far_y = 0, box.min_y <= y and y <= box.max_y and 1 or -1 end
    if not IS_JIT and (near_x > far_y or near_y > far_x) then return nil end
    local enter, leave = max(near_x, near_y, 0), min(far_x, far_y, 1)
    return enter <= leave and enter or nil
end

--- Above 0 if the boxes are apart. It may be NaN if both are infinite, so callers confirm a touch.
function gap_between(box, min_x, min_y, max_x, max_y)
    return max(box.min_x - max_x, min_x - box.max_x, box.min_y - max_y, min_y - box.max_y)
end

local function squared_distance(box, x, y)
    local dx, dy = max(box.min_x - x, x - box.max_x, 0.0), max(box.min_y - y, y - box.max_y, 0.0)
    return dx * dx + dy * dy
end

function rank_by_ray(best, list)
    local x, y, dx, dy = best.x, best.y, best.dx, best.dy
    for i = 1, list.count do
        local entry = entry_of(list[i], x, y, dx, dy)
        if entry then offer(best, list[i], entry) end
    end
end

function rank_by_distance(best, list)
    local x, y = best.x, best.y
    for i = 1, list.count do
        local distance = squared_distance(list[i], x, y)
        if distance <= best.bound then offer(best, list[i], distance) end
    end
end

--- Visits the cells along a segment from left to right, a column at a time. Its ends are in cells. The
--- margin takes in cells that are missed only by rounding, and gives an upright segment a slope.
function rank_along(by_key, best, left, left_y, right, right_y, margin)
    left, right = left - margin, right + margin
    local slope = (right_y - left_y) / (right - left)
    for x = floor(left), floor(right) do
        local enter = left_y + slope * (max(x - 2 * margin, left) - left)
        local leave = left_y + slope * (min(x + 1 + 2 * margin, right) - left)
        local first, last = floor(min(enter, leave) - margin), floor(max(enter, leave) + margin)
        for key = x * STRIDE + first, x * STRIDE + last do
            if by_key[key] then rank_by_ray(best, by_key[key]) end
        end
    end
end

--- Visits the border of the square that reaches `ring` cells from the one with the key `centre`.
function rank_ring(by_key, best, centre, ring)
    for x = -ring, ring do
        for y = -ring, ring, abs(x) == ring and 1 or 2 * ring do
            local cell = by_key[centre + x * STRIDE + y]
            if cell then rank_by_distance(best, cell) end
        end
    end
end

---- Layers, arguments and results ----

local BITS = {}
for layer = 0, 32 do BITS[layer] = floor(2 ^ layer) end

--- Lua 5.1 has no bit operators. A remainder also suits the negative masks of LuaJIT's `bit` library.
function has_layer(mask, layer)
    return mask % BITS[layer + 1] >= BITS[layer]
end

-- pairs_with[a][b] tells whether `find_pairs` reports objects of the layers a and b.
pairs_with = {}
for a, mask in pairs(Broadphase.collision_masks) do
    local passive = Broadphase.passive_layers
    pairs_with[a] = {}
    for b = 0, #Broadphase.collision_masks do
        pairs_with[a][b] = has_layer(mask, b) and not (has_layer(passive, a) and has_layer(passive, b))
    end
end

function check_box(box)
    local min_x, min_y, max_x, max_y = box.min_x, box.min_y, box.max_x, box.max_y
    if min_x <= max_x and min_y <= max_y then return min_x, min_y, max_x, max_y end
    error("a box needs min_x <= max_x and min_y <= max_y, and no NaN", 3)
end

function check_point(point)
    local x, y = point.x, point.y
    if abs(x) < huge and abs(y) < huge then return x + 0.0, y + 0.0 end
    error("a point needs a finite x and y", 3)
end

function stored(self, id)
    return self.by_id[id] or error("no object has the id " .. tostring(id), 3)
end

--- Drops what an earlier search left in the list.
function truncate(ids, count)
    local i = count + 1
    while ids[i] do ids[i], i = nil, i + 1 end
    return count
end

return Broadphase

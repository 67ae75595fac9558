-- A quadtree from gridtune. It finds the boxes that touch each other, a box or a ray, and those nearest to a
-- point. Objects may leave its world. It runs in LÖVE, Defold, LuaJIT and Lua 5.1 to 5.4.
-- It is under the MIT licence, and is yours to keep and change.

---@alias Broadphase.Box { min_x: number, min_y: number, max_x: number, max_y: number }
---@alias Broadphase.Point { x: number, y: number }

--- An object is in every leaf that it touches. A cell splits while more than `cell_limit` objects count
--- toward its `load`, and merges when they no longer do, so the cells never depend on the order of edits.
--- Each list keeps its length in `count`. What lies past that is spare, so a steady frame makes no garbage.
---@class Broadphase
---@field package root table A cell. Each has four `children`, or else is a leaf and a list of objects.
---@field package by_id table<integer, table> The objects. Each covers the steps from x0, y0 to x1, y1.
---@field package objects table The same as a list, in which each knows its `index`.
---@field package best table The results of a ray or a nearest search: see `begin_ranking`.
---@field package stack table[] The cells still to visit. LuaJIT compiles loops better than recursion.
---@field package spare_children table[]
---@field package cell_limit integer
---@field package min_size number The side in steps of a cell at the greatest depth.
---@field package step number The length of a step in the world.
---@field package origin Broadphase.Point
local Broadphase = {}
Broadphase.__index = Broadphase

-- gridtune: begin scene
Broadphase.defaults = { max_depth = 8, cell_limit = 16 }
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
local STEPS = 65536.0 -- Along each side of the root. Cells are measured in steps, so their lines are exact.
local NOWHERE = -1.0 -- The steps of an object that is not stored.

-- The private functions, which follow the public calls.
local check_box, check_point, stored, has_layer, pairs_with, gap_between, truncate
local steps_of, reset, push_children, free_children, relink, add_pairs
local begin_ranking, end_ranking, rank_by_ray, rank_by_distance, entry_of, squared_distance

---@param options? { max_depth?: integer, cell_limit?: integer, world?: Broadphase.Box }
---@return Broadphase
function Broadphase.new(options)
    options = options or {}
    local max_depth = options.max_depth or Broadphase.defaults.max_depth
    local cell_limit = options.cell_limit or Broadphase.defaults.cell_limit
    local min_x, min_y, max_x, max_y = check_box(options.world or Broadphase.world)
    local step = max(max_x - min_x, max_y - min_y) / STEPS
    if not (max_depth >= 0 and max_depth <= 16 and max_depth % 1 == 0) then
        error("max_depth must be a whole number from 0 to 16", 2)
    end
    if not (cell_limit >= 1 and cell_limit % 1 == 0) then
        error("cell_limit must be a whole number from 1", 2)
    end
    if not (step > 0 and step < huge) then error("the world must be finite and have a size", 2) end
    local self = setmetatable({
        cell_limit = cell_limit, min_size = STEPS / 2 ^ max_depth, step = step,
        origin = { x = min_x, y = min_y }, root = {}, by_id = {}, objects = { count = 0 },
        best = { count = 0, search = 0 }, stack = {}, spare_children = {},
    }, Broadphase)
    reset(self, self.root, 0.0, 0.0, STEPS)
    return self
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
    local objects = self.objects
    local index = objects.count + 1
    local object = objects[index] or {
        min_x = 0, min_y = 0, max_x = 0, max_y = 0, x0 = 0, y0 = 0, x1 = 0, y1 = 0,
        id = 0, layer = 0, index = 0, leaf_size = 0, search = 0, distance = 0,
    }
    object.id, object.layer, object.index = floor(id), layer, index
    objects[index], objects.count, self.by_id[id] = object, index, object
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    object.x0, object.y0, object.x1, object.y1 = steps_of(self, min_x, min_y, max_x, max_y)
    relink(self, object, NOWHERE, NOWHERE, NOWHERE, NOWHERE)
end

--- Gives a stored object another box.
---@param id integer
---@param box Broadphase.Box
function Broadphase:move(id, box)
    local object = stored(self, id)
    local min_x, min_y, max_x, max_y = check_box(box)
    local x0, y0, x1, y1 = steps_of(self, min_x, min_y, max_x, max_y)
    local old_x0, old_y0, old_x1, old_y1, size = object.x0, object.y0, object.x1, object.y1, object.leaf_size
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    object.x0, object.y0, object.x1, object.y1 = x0, y0, x1, y1
    -- No leaf that has the object is smaller than `size`, so only crossing such a line changes the tree.
    if floor(x0 / size) ~= floor(old_x0 / size) or floor(y0 / size) ~= floor(old_y0 / size)
        or floor(x1 / size) ~= floor(old_x1 / size) or floor(y1 / size) ~= floor(old_y1 / size) then
        relink(self, object, old_x0, old_y0, old_x1, old_y1)
    end
end

---@param id integer
function Broadphase:remove(id)
    local object, objects = stored(self, id), self.objects
    local x0, y0, x1, y1 = object.x0, object.y0, object.x1, object.y1
    object.x0, object.y0, object.x1, object.y1 = NOWHERE, NOWHERE, NOWHERE, NOWHERE
    relink(self, object, x0, y0, x1, y1)
    local count, index = objects.count, object.index
    local last = objects[count]
    objects[index], objects[count], last.index = last, object, index
    objects.count, self.by_id[id] = count - 1, nil
end

--- Forgets every object, and keeps the memory for the next ones.
function Broadphase:clear()
    local objects, by_id = self.objects, self.by_id
    for i = 1, objects.count do by_id[objects[i].id] = nil end
    objects.count = 0
    if self.root.children then free_children(self, self.root) end
    reset(self, self.root, 0.0, 0.0, STEPS)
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
    local stack, top, found = self.stack, 1, 0
    stack[1] = self.root
    while top > 0 do
        local cell = stack[top]
        if cell.children then
            top = push_children(stack, top - 1, cell.children, 0, 0, STEPS, STEPS)
        else
            top, found = top - 1, add_pairs(cell, ids, found)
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
    local x0, y0, x1, y1 = steps_of(self, min_x, min_y, max_x, max_y)
    local stack, top, found = self.stack, 1, 0
    stack[1], mask = self.root, mask or ALL_LAYERS
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if cell.children then
            top = push_children(stack, top, cell.children, x0, y0, x1, y1)
        else
            local x, y = cell.x, cell.y
            for i = 1, cell.count do
                local b = cell[i]
                if not (IS_JIT and gap_between(b, min_x, min_y, max_x, max_y) > 0)
                    and b.min_x <= max_x and min_x <= b.max_x and b.min_y <= max_y and min_y <= b.max_y
                    and (x0 >= x or b.x0 >= x) and (y0 >= y or b.y0 >= y) -- The first leaf that has both.
                    and has_layer(mask, b.layer) then
                    found = found + 1
                    ids[found] = b.id
                end
            end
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
    local best, stack, top = begin_ranking(self.best, x, y, huge, huge, mask), self.stack, 1
    stack[1], best.dx, best.dy = self.root, to_x - x, to_y - y
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if entry_of(cell, x, y, best.dx, best.dy) then
            if cell.children then
                top = push_children(stack, top, cell.children, 0, 0, STEPS, STEPS)
            else
                rank_by_ray(best, cell)
            end
        end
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
    local best, stack, top = begin_ranking(self.best, x, y, floor(count), bound, mask), self.stack, 1
    stack[1] = self.root
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if squared_distance(cell, x, y) <= best.bound then
            if cell.children then
                -- The child that holds the point goes on top, so that the bound shrinks early.
                local children = cell.children
                local column, row = x < children[4].min_x and 0 or 1, y < children[4].min_y and 0 or 2
                stack[top + 1], stack[top + 2] = children[4 - column - row], children[3 + column - row]
                stack[top + 3], stack[top + 4] = children[2 - column + row], children[1 + column + row]
                top = top + 4
            else
                rank_by_distance(best, cell)
            end
        end
    end
    return end_ranking(best, ids)
end

--- Lists the leaves, for drawing. It allocates.
---@return { box: Broadphase.Box, depth: integer }[]
function Broadphase:cells()
    local leaves = {}
    local function visit(cell, depth)
        if cell.children then
            for i = 1, 4 do visit(cell.children[i], depth + 1) end
        else
            local x, y, size, step = cell.x, cell.y, cell.size, self.step
            leaves[#leaves + 1] = { depth = depth, box = {
                min_x = self.origin.x + x * step, max_x = self.origin.x + (x + size) * step,
                min_y = self.origin.y + y * step, max_y = self.origin.y + (y + size) * step,
            } }
        end
    end
    visit(self.root, 0)
    return leaves
end

---- Cells ----

--- What lies outside the root belongs to the cells on its border.
function steps_of(self, min_x, min_y, max_x, max_y)
    local x, y, step, last = self.origin.x, self.origin.y, self.step, STEPS - 1
    local x0, y0, x1, y1 = (min_x - x) / step, (min_y - y) / step, (max_x - x) / step, (max_y - y) / step
    if x0 >= 0 and y0 >= 0 and x1 <= last and y1 <= last then return x0, y0, x1, y1 end
    return min(max(x0, 0), last), min(max(y0, 0), last), min(max(x1, 0), last), min(max(y1, 0), last)
end

--- Makes the cell an empty leaf. Its box holds every point that belongs to it: a step wider against
--- rounding, and endless on the root's border.
function reset(self, cell, x, y, size)
    local step = self.step
    cell.x, cell.y, cell.size, cell.children, cell.count, cell.load = x, y, size, false, 0, 0
    cell.min_x = x == 0 and -huge or self.origin.x + (x - 1) * step
    cell.min_y = y == 0 and -huge or self.origin.y + (y - 1) * step
    cell.max_x = x + size == STEPS and huge or self.origin.x + (x + size + 1) * step
    cell.max_y = y + size == STEPS and huge or self.origin.y + (y + size + 1) * step
end

--- Pushes the children that the steps touch, and returns the new top. A line belongs to the upper cell.
function push_children(stack, top, children, x0, y0, x1, y1)
    local mid_x, mid_y = children[4].x, children[4].y
    if y0 < mid_y then
        if x0 < mid_x then top, stack[top + 1] = top + 1, children[1] end
        if x1 >= mid_x then top, stack[top + 1] = top + 1, children[2] end
    end
    if y1 >= mid_y then
        if x0 < mid_x then top, stack[top + 1] = top + 1, children[3] end
        if x1 >= mid_x then top, stack[top + 1] = top + 1, children[4] end
    end
    return top
end

local function touches(cell, x0, y0, x1, y1)
    return x1 >= cell.x and y1 >= cell.y and x0 < cell.x + cell.size and y0 < cell.y + cell.size
end

--- An object counts toward a split only while it touches at most 2 cells along each axis. Otherwise a few
--- large boxes on one spot would split everything under them.
local function load_of(size, x0, y0, x1, y1)
    if x1 - x0 < size and y1 - y0 < size then return 1 end
    return floor(x1 / size) - floor(x0 / size) < 2 and floor(y1 / size) - floor(y0 / size) < 2 and 1 or 0
end

--- Keeps the order, so that `add_pairs` has little to sort.
local function take_out(list, object)
    local at = 1
    while list[at] ~= object do at = at + 1 end
    list.count = list.count - 1
    for i = at, list.count do list[i] = list[i + 1] end
end

local function append(leaf, object, load)
    local count = leaf.count + 1
    leaf[count], leaf.count, leaf.load = object, count, leaf.load + load
end

local function split(self, cell)
    local children, half = table.remove(self.spare_children) or { {}, {}, {}, {} }, cell.size / 2
    local mid_x, mid_y = cell.x + half, cell.y + half
    for i = 1, 4 do
        reset(self, children[i], i % 2 == 0 and mid_x or cell.x, i > 2 and mid_y or cell.y, half)
    end
    for i = 1, cell.count do
        local object = cell[i]
        local x0, y0, x1, y1 = object.x0, object.y0, object.x1, object.y1
        local load = load_of(half, x0, y0, x1, y1)
        if half < object.leaf_size then object.leaf_size = half end
        if y0 < mid_y and x0 < mid_x then append(children[1], object, load) end
        if y0 < mid_y and x1 >= mid_x then append(children[2], object, load) end
        if y1 >= mid_y and x0 < mid_x then append(children[3], object, load) end
        if y1 >= mid_y and x1 >= mid_x then append(children[4], object, load) end
    end
    cell.children, cell.count = children, 0
    for i = 1, 4 do
        if children[i].load > self.cell_limit and half > self.min_size then split(self, children[i]) end
    end
end

--- Frees every cell below this one. Their objects go to the cell `into`, each once, if it is given.
function free_children(self, cell, into)
    local search = self.best.search -- It marks the objects that `into` has.
    for _, child in ipairs(cell.children) do
        if child.children then free_children(self, child, into) end
        for j = 1, into and child.count or 0 do
            local object = child[j]
            if object.search ~= search then
                object.search = search
                append(into, object, 0)
            end
        end
    end
    self.spare_children[#self.spare_children + 1], cell.children = cell.children, false
end

--- Takes an object from the leaves of its old steps to those of its new ones, and splits and merges cells
--- on the way.
function relink(self, object, old_x0, old_y0, old_x1, old_y1)
    local x0, y0, x1, y1 = object.x0, object.y0, object.x1, object.y1
    local low_x, low_y, high_x, high_y = x0, y0, x1, y1 -- Around both places.
    if x0 == NOWHERE then
        low_x, low_y, high_x, high_y = old_x0, old_y0, old_x1, old_y1
    elseif old_x0 ~= NOWHERE then
        low_x, low_y, high_x, high_y = min(x0, old_x0), min(y0, old_y0), max(x1, old_x1), max(y1, old_y1)
    end
    local stack, top, limit = self.stack, 1, self.cell_limit
    stack[1], object.leaf_size = self.root, STEPS
    while top > 0 do
        local cell = stack[top]
        local was_in, is_in = touches(cell, old_x0, old_y0, old_x1, old_y1), touches(cell, x0, y0, x1, y1)
        local size, load = cell.size, cell.load
        if was_in then load = load - load_of(size, old_x0, old_y0, old_x1, old_y1) end
        if is_in then load = load + load_of(size, x0, y0, x1, y1) end
        top, cell.load = top - 1, load
        if cell.children and load <= limit then
            self.best.search = self.best.search + 1
            free_children(self, cell, cell)
        end
        if not cell.children then
            if was_in and not is_in then take_out(cell, object) end
            if is_in and not was_in then append(cell, object, 0) end
            if is_in and size < object.leaf_size then object.leaf_size = size end
            if load > limit and size > self.min_size then split(self, cell) end
        elseif was_in or is_in then
            top = push_children(stack, top, cell.children, low_x, low_y, high_x, high_y)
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
    local count, x, y = cell.count, cell.x, cell.y
    for i = 1, count - 1 do
        local a = cell[i]
        local min_y, max_x, max_y, partners = a.min_y, a.max_x, a.max_y, pairs_with[a.layer]
        for j = i + 1, count do
            local b = cell[j]
            if b.min_x > max_x then break end
            if not (IS_JIT and max(b.min_y - max_y, min_y - b.max_y) > 0)
                and b.min_y <= max_y and min_y <= b.max_y
                and partners[b.layer] and b.x0 >= x and (a.y0 >= y or b.y0 >= y) then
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
function entry_of(box, x, y, dx, dy)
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

function squared_distance(box, x, y)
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

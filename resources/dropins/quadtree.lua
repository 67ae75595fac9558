-- A quadtree from gridtune. It finds the boxes that touch each other, a box or a ray, and those nearest to a
-- point. Objects may leave its world. It runs in LÖVE, Defold, LuaJIT and Lua 5.1 to 5.4.
-- It is under the MIT licence, and is yours to keep and change.

---@class Broadphase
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
local STEPS = 65536 -- Along each side of the root. Cells are measured in steps, so their lines are exact.

-- The private functions, which follow the public calls.
local check_box, check_point, stored, has_layer, pairs_with, truncate
local steps_of, new_cell, relink, give_back, add_pairs
local begin_ranking, offer, end_ranking, rank_by_ray, rank_by_distance, entry_of, squared_distance

function Broadphase.new(options)
    options = options or {}
    local max_depth = options.max_depth or Broadphase.defaults.max_depth
    local cell_limit = options.cell_limit or Broadphase.defaults.cell_limit
    local min_x, min_y, max_x, max_y = check_box(options.world or Broadphase.world)
    local step = max(max_x - min_x, max_y - min_y) / STEPS
    if not (max_depth >= 0 and max_depth <= 16 and max_depth % 1 == 0) then
        error("max_depth must be a whole number from 0 to 16", 2)
    end
    if not (cell_limit >= 0 and cell_limit % 1 == 0) then error("cell_limit must be a whole number from 0", 2) end
    if not (step > 0 and step < huge) then error("the world must be finite and have a size", 2) end
    local self = setmetatable({
        min_size = STEPS / 2 ^ max_depth, cell_limit = cell_limit, origin_x = min_x, origin_y = min_y, step = step,
        by_id = {}, objects = { count = 0 }, spare_cells = {}, stack = {}, best = { count = 0, search = 0 },
    }, Broadphase)
    self.root = new_cell(self, 0, 0, STEPS)
    return self
end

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
    relink(self, object, -1, -1, -1, -1)
end

function Broadphase:move(id, box)
    local object = stored(self, id)
    local min_x, min_y, max_x, max_y = check_box(box)
    local x0, y0, x1, y1 = steps_of(self, min_x, min_y, max_x, max_y)
    local old_x0, old_y0, old_x1, old_y1, size = object.x0, object.y0, object.x1, object.y1, object.leaf_size
    object.min_x, object.min_y, object.max_x, object.max_y = min_x, min_y, max_x, max_y
    object.x0, object.y0, object.x1, object.y1 = x0, y0, x1, y1
    if floor(x0 / size) ~= floor(old_x0 / size) or floor(y0 / size) ~= floor(old_y0 / size)
        or floor(x1 / size) ~= floor(old_x1 / size) or floor(y1 / size) ~= floor(old_y1 / size) then
        relink(self, object, old_x0, old_y0, old_x1, old_y1)
    end
end

function Broadphase:remove(id)
    local object, objects = stored(self, id), self.objects
    local x0, y0, x1, y1 = object.x0, object.y0, object.x1, object.y1
    object.x0, object.y0, object.x1, object.y1 = -1, -1, -1, -1
    relink(self, object, x0, y0, x1, y1)
    local count, index = objects.count, object.index
    local last = objects[count]
    objects[index], objects[count], last.index = last, object, index
    objects.count, self.by_id[id] = count - 1, nil
end

function Broadphase:clear()
    local objects, by_id = self.objects, self.by_id
    for i = 1, objects.count do by_id[objects[i].id] = nil end
    objects.count = 0
    give_back(self, self.root)
    self.root = new_cell(self, 0, 0, STEPS)
end

function Broadphase:has(id)
    return self.by_id[id] ~= nil
end

function Broadphase:find_pairs(ids)
    local stack, top, found = self.stack, 1, 0
    stack[1] = self.root
    while top > 0 do
        local cell = stack[top]
        if cell.is_leaf then
            top, found = top - 1, add_pairs(cell, ids, found)
        else
            stack[top], stack[top + 1], stack[top + 2], stack[top + 3] = cell[1], cell[2], cell[3], cell[4]
            top = top + 3
        end
    end
    return floor(truncate(ids, found) / 2)
end

function Broadphase:query(box, ids, mask)
    local min_x, min_y, max_x, max_y = check_box(box)
    local x0, y0, x1, y1 = steps_of(self, min_x, min_y, max_x, max_y)
    local stack, top, found = self.stack, 1, 0
    stack[1], mask = self.root, mask or ALL_LAYERS
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if cell.is_leaf then
            for i = 1, cell.count do
                local b = cell[i]
                if b.min_x <= max_x and min_x <= b.max_x and b.min_y <= max_y and min_y <= b.max_y
                    and max(x0, b.x0) >= cell.x and max(y0, b.y0) >= cell.y and has_layer(mask, b.layer) then
                    found = found + 1
                    ids[found] = b.id
                end
            end
        else
            local mid_x, mid_y = cell[4].x, cell[4].y
            if y0 < mid_y then
                if x0 < mid_x then top = top + 1; stack[top] = cell[1] end
                if x1 >= mid_x then top = top + 1; stack[top] = cell[2] end
            end
            if y1 >= mid_y then
                if x0 < mid_x then top = top + 1; stack[top] = cell[3] end
                if x1 >= mid_x then top = top + 1; stack[top] = cell[4] end
            end
        end
    end
    return truncate(ids, found)
end

function Broadphase:query_ray(from, to, ids, mask)
    local x, y = check_point(from)
    local to_x, to_y = check_point(to)
    local best, dx, dy = begin_ranking(self.best, huge, huge, mask), to_x - x, to_y - y
    local stack, top = self.stack, 1
    stack[1] = self.root
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if entry_of(cell, x, y, dx, dy) then
            if cell.is_leaf then
                rank_by_ray(best, cell, x, y, dx, dy)
            else
                stack[top + 1], stack[top + 2], stack[top + 3], stack[top + 4] = cell[1], cell[2], cell[3], cell[4]
                top = top + 4
            end
        end
    end
    return end_ranking(best, ids)
end

function Broadphase:query_nearest(point, count, ids, range, mask)
    local x, y = check_point(point)
    range = range or huge
    if not (count >= 0 and range >= 0) then error("a count or a range may not be negative or NaN", 2) end
    if count < 1 then return truncate(ids, 0) end
    local best, stack, top = begin_ranking(self.best, floor(count), range ^ 2, mask), self.stack, 1
    stack[1] = self.root
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        if squared_distance(cell, x, y) <= best.bound then
            if cell.is_leaf then
                rank_by_distance(best, cell, x, y)
            else
                local column, row = x < cell[4].min_x and 0 or 1, y < cell[4].min_y and 0 or 2
                stack[top + 1], stack[top + 2] = cell[4 - column - row], cell[3 + column - row]
                stack[top + 3], stack[top + 4] = cell[2 - column + row], cell[1 + column + row]
                top = top + 4
            end
        end
    end
    return end_ranking(best, ids)
end

function Broadphase:cells()
    local leaves = {}
    local function visit(cell, depth)
        if cell.is_leaf then
            local x, y, size, step = cell.x, cell.y, cell.size, self.step
            leaves[#leaves + 1] = { depth = depth, box = {
                min_x = self.origin_x + x * step, max_x = self.origin_x + (x + size) * step,
                min_y = self.origin_y + y * step, max_y = self.origin_y + (y + size) * step,
            } }
        else
            for i = 1, 4 do visit(cell[i], depth + 1) end
        end
    end
    visit(self.root, 0)
    return leaves
end

---- Cells ----

function steps_of(self, min_x, min_y, max_x, max_y)
    local x, y, step = self.origin_x, self.origin_y, self.step
    return min(max((min_x - x) / step, 0), STEPS - 1), min(max((min_y - y) / step, 0), STEPS - 1),
        min(max((max_x - x) / step, 0), STEPS - 1), min(max((max_y - y) / step, 0), STEPS - 1)
end

function new_cell(self, x, y, size)
    local cell, step = table.remove(self.spare_cells) or {}, self.step
    cell.x, cell.y, cell.size, cell.is_leaf, cell.count, cell.load = x, y, size, true, 0, 0
    cell.min_x = x == 0 and -huge or self.origin_x + (x - 1) * step
    cell.min_y = y == 0 and -huge or self.origin_y + (y - 1) * step
    cell.max_x = x + size == STEPS and huge or self.origin_x + (x + size + 1) * step
    cell.max_y = y + size == STEPS and huge or self.origin_y + (y + size + 1) * step
    return cell
end

function give_back(self, cell)
    self.spare_cells[#self.spare_cells + 1] = cell
    if cell.is_leaf then return end
    for i = 1, 4 do give_back(self, cell[i]) end
end

local function touches(cell, x0, y0, x1, y1)
    return x1 >= cell.x and y1 >= cell.y and x0 < cell.x + cell.size and y0 < cell.y + cell.size
end

local function load_of(size, x0, y0, x1, y1)
    return floor(x1 / size) - floor(x0 / size) < 2 and floor(y1 / size) - floor(y0 / size) < 2 and 1 or 0
end

local function split(self, cell)
    local half = cell.size / 2
    local function child_at(x, y)
        local child = new_cell(self, x, y, half)
        for i = 1, cell.count do
            local b = cell[i]
            if touches(child, b.x0, b.y0, b.x1, b.y1) then
                child.count, child.load = child.count + 1, child.load + load_of(half, b.x0, b.y0, b.x1, b.y1)
                child[child.count], b.leaf_size = b, min(b.leaf_size, half)
            end
        end
        if child.load > self.cell_limit and half > self.min_size then split(self, child) end
        return child
    end
    local x, y = cell.x, cell.y
    cell[1], cell[2], cell[3], cell[4] =
        child_at(x, y), child_at(x + half, y), child_at(x, y + half), child_at(x + half, y + half)
    cell.is_leaf = false
end

local function gather(into, cell, search)
    for i = 1, cell.is_leaf and cell.count or 4 do
        local item = cell[i]
        if not cell.is_leaf then
            gather(into, item, search)
        elseif item.search ~= search then
            into.count, item.search = into.count + 1, search
            into[into.count] = item
        end
    end
end

local function merge(self, cell)
    local children, search = { cell[1], cell[2], cell[3], cell[4] }, self.best.search + 1
    cell.is_leaf, cell.count, self.best.search = true, 0, search
    for i = 1, 4 do
        gather(cell, children[i], search)
        give_back(self, children[i])
    end
end

function relink(self, object, old_x0, old_y0, old_x1, old_y1)
    local x0, y0, x1, y1 = object.x0, object.y0, object.x1, object.y1
    local stack, top, limit = self.stack, 1, self.cell_limit
    stack[1], object.leaf_size = self.root, STEPS
    while top > 0 do
        local cell = stack[top]
        top = top - 1
        local was_in, is_in = touches(cell, old_x0, old_y0, old_x1, old_y1), touches(cell, x0, y0, x1, y1)
        if was_in or is_in then
            local size, load = cell.size, cell.load
            if was_in then load = load - load_of(size, old_x0, old_y0, old_x1, old_y1) end
            if is_in then load = load + load_of(size, x0, y0, x1, y1) end
            cell.load = load
            if not cell.is_leaf and load <= limit then merge(self, cell) end
            if cell.is_leaf then
                local count = cell.count
                if not was_in then
                    cell[count + 1], cell.count = object, count + 1
                elseif not is_in then
                    local i = 1
                    while cell[i] ~= object do i = i + 1 end
                    cell[i], cell.count = cell[count], count - 1
                end
                if is_in then object.leaf_size = min(object.leaf_size, size) end
                if load > limit and size > self.min_size then split(self, cell) end
            else
                stack[top + 1], stack[top + 2], stack[top + 3], stack[top + 4] = cell[1], cell[2], cell[3], cell[4]
                top = top + 4
            end
        end
    end
end

function add_pairs(cell, ids, found)
    local count, x, y = cell.count, cell.x, cell.y
    for i = 1, count - 1 do
        local a = cell[i]
        local min_x, min_y, max_x, max_y, partners = a.min_x, a.min_y, a.max_x, a.max_y, pairs_with[a.layer]
        for j = i + 1, count do
            local b = cell[j]
            if b.min_x <= max_x and min_x <= b.max_x and b.min_y <= max_y and min_y <= b.max_y
                and partners[b.layer] and max(a.x0, b.x0) >= x and max(a.y0, b.y0) >= y then
                ids[found + 1], ids[found + 2], found = a.id, b.id, found + 2
            end
        end
    end
    return found
end

---- Rays and nearest searches ----

function begin_ranking(best, limit, bound, mask)
    best.count, best.limit, best.bound, best.mask = 0, limit, bound, mask or ALL_LAYERS
    best.search = best.search + 1
    return best
end

local function is_after(a, b)
    return a.distance > b.distance or a.distance == b.distance and a.id > b.id
end

local function sift_down(heap, count, at, object)
    while 2 * at <= count do
        local child = 2 * at
        if child < count and is_after(heap[child + 1], heap[child]) then child = child + 1 end
        if not is_after(heap[child], object) then break end
        heap[at], at = heap[child], child
    end
    heap[at] = object
end

local function make_heap(heap, count)
    for at = floor(count / 2), 1, -1 do sift_down(heap, count, at, heap[at]) end
end

function offer(best, object, distance)
    if object.search == best.search or not has_layer(best.mask, object.layer) then return end
    object.search, object.distance = best.search, distance
    local count = best.count
    if count < best.limit then
        count = count + 1
        best[count], best.count = object, count
        if count < best.limit then return end
        make_heap(best, count)
    elseif is_after(best[1], object) then
        sift_down(best, count, 1, object)
    end
    best.bound = best[1].distance
end

function end_ranking(best, ids)
    local count = best.count
    if count < best.limit then make_heap(best, count) end
    for i = 1, count do ids[i] = 0 end
    for last = count, 1, -1 do
        ids[last] = best[1].id
        sift_down(best, last - 1, 1, best[last])
    end
    return truncate(ids, count)
end

--- The fraction of the segment at which it enters the box, or nil. It divides, since a rounded reciprocal
--- would miss some exact touches.
function entry_of(box, x, y, dx, dy)
    local enter, leave = 0, 1
    if dx ~= 0 then
        local near, far = (box.min_x - x) / dx, (box.max_x - x) / dx
        if dx < 0 then near, far = far, near end
        if near > enter then enter = near end
        if far < leave then leave = far end
    elseif x < box.min_x or x > box.max_x then
        return nil
    end
    if dy ~= 0 then
        local near, far = (box.min_y - y) / dy, (box.max_y - y) / dy
        if dy < 0 then near, far = far, near end
        if near > enter then enter = near end
        if far < leave then leave = far end
    elseif y < box.min_y or y > box.max_y then
        return nil
    end
    return enter <= leave and enter or nil
end

function squared_distance(box, x, y)
    local dx, dy = max(box.min_x - x, x - box.max_x, 0.0), max(box.min_y - y, y - box.max_y, 0.0)
    return dx * dx + dy * dy
end

function rank_by_ray(best, list, x, y, dx, dy)
    for i = 1, list.count do
        local entry = entry_of(list[i], x, y, dx, dy)
        if entry then offer(best, list[i], entry) end
    end
end

function rank_by_distance(best, list, x, y)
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
    for i = #ids, count + 1, -1 do ids[i] = nil end
    return count
end

return Broadphase

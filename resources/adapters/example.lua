-- An adapter, through which gridtune times and checks your own code. It works as it is:
--
--     gridtune tune recording.csv --adapter example.lua
--
-- To use your tree, delete the one below, require yours, and change the calls in `create` at the end:
--
--     local Quadtree = require("src.quadtree")

--- The world, an object or the area of a query. It also has its centre `x` and `y`, `width` and `height`,
--- `radius` if it is round, and in 3D `min_z`, `max_z`, `z` and `depth`. An object has an `id`, which counts
--- from 0, and `item`, in which you can keep your game's own object for it.
---@alias Box { min_x: number, min_y: number, max_x: number, max_y: number }

---- Your tree ----

--- A textbook quadtree. An object stays in the smallest cell that holds all of it. Boxes are compared only
--- with the centre lines, so an object outside the world belongs to a border cell. It ignores z.
---@class Quadtree
local Quadtree = {}
Quadtree.__index = Quadtree

---@return Quadtree
function Quadtree.new(min_x, min_y, max_x, max_y, levels_left, limit)
    return setmetatable({
        min_x = min_x, min_y = min_y, max_x = max_x, max_y = max_y,
        mid_x = (min_x + max_x) / 2, mid_y = (min_y + max_y) / 2,
        levels_left = levels_left, limit = limit, objects = {}, children = false,
    }, Quadtree)
end

--- The smallest cell, of this one and those below it, that holds all of the box.
---@param box Box
---@return Quadtree
function Quadtree:cell_for(box)
    local cell = self
    while cell.children do
        local right, below = box.min_x >= cell.mid_x, box.min_y >= cell.mid_y
        if not right and box.max_x >= cell.mid_x then break end
        if not below and box.max_y >= cell.mid_y then break end
        cell = cell.children[(right and 2 or 1) + (below and 2 or 0)]
    end
    return cell
end

---@param object Box
function Quadtree:insert(object)
    local cell = self:cell_for(object)
    cell.objects[#cell.objects + 1] = object
    if not cell.children and #cell.objects > cell.limit and cell.levels_left > 0 then cell:split() end
end

function Quadtree:split()
    local objects, levels_left, limit = self.objects, self.levels_left - 1, self.limit
    self.children = {
        Quadtree.new(self.min_x, self.min_y, self.mid_x, self.mid_y, levels_left, limit),
        Quadtree.new(self.mid_x, self.min_y, self.max_x, self.mid_y, levels_left, limit),
        Quadtree.new(self.min_x, self.mid_y, self.mid_x, self.max_y, levels_left, limit),
        Quadtree.new(self.mid_x, self.mid_y, self.max_x, self.max_y, levels_left, limit),
    }
    self.objects = {}
    for i = 1, #objects do self:insert(objects[i]) end
end

---@param object Box
function Quadtree:remove(object)
    local objects = self:cell_for(object).objects
    for i = 1, #objects do
        if objects[i] == object then
            table.remove(objects, i)
            return
        end
    end
end

--- Adds the objects of each cell that the area touches.
---@param area Box
---@param found Box[]
---@return Box[]
function Quadtree:retrieve(area, found)
    local objects, children, count = self.objects, self.children, #found
    for i = 1, #objects do found[count + i] = objects[i] end
    if not children then return found end
    if area.min_y < self.mid_y and area.min_x < self.mid_x then children[1]:retrieve(area, found) end
    if area.min_y < self.mid_y and area.max_x >= self.mid_x then children[2]:retrieve(area, found) end
    if area.max_y >= self.mid_y and area.min_x < self.mid_x then children[3]:retrieve(area, found) end
    if area.max_y >= self.mid_y and area.max_x >= self.mid_x then children[4]:retrieve(area, found) end
    return found
end

---- The adapter ----

-- `value` is your game's setting today, and `sweep` lists the values to try. Use any names.
local parameters = {
    max_depth = { value = 4, sweep = { 2, 3, 4, 5, 6, 7, 8, 10 } },
    cell_limit = { value = 10, sweep = { 2, 4, 8, 16, 32, 64, 128, 256, 1024 } },
}

--- Makes an empty tree. gridtune calls the functions that it returns with a dot, so they have no `self`.
---@param setting { max_depth: integer, cell_limit: integer }
---@param world Box
local function create(setting, world)
    local tree = Quadtree.new(world.min_x, world.min_y, world.max_x, world.max_y,
        setting.max_depth, setting.cell_limit)
    return {
        insert = function(object) tree:insert(object) end,
        -- Returns a list of the objects that may touch the area, or their ids. Extras and repeats do no harm.
        query = function(area) return tree:retrieve(area, {}) end,
        -- Optional. It lets gridtune try updating the tree in place. The object still has its old box.
        remove = function(object) tree:remove(object) end,
    }
end

return { parameters = parameters, create = create }

-- The adapter through which gridtune times and checks a Lua drop-in, the quadtree or the hash.
local Broadphase = require("broadphase")

-- Each drop-in reads its own parameters and ignores the other's.
local parameters = { cell_size = 64, max_depth = 8, cell_limit = 16 }

---@param setting { cell_size: number, max_depth: integer, cell_limit: integer }
local function create(setting)
    local grid, masks, ids, pair_ids = Broadphase.new(setting), Broadphase.collision_masks, {}, {}
    return {
        insert = function(object) grid:insert(object.id, object, object.layer) end,
        move = function(object) grid:move(object.id, object) end,
        remove = function(object) grid:remove(object.id) end,
        clear = function() grid:clear() end,
        query = function(area)
            grid:query(area, ids, masks[area.layer])
            return ids
        end,
        ray = function(from, to)
            grid:query_ray(from, to, ids)
            return ids
        end,
        nearest = function(point, count, range)
            grid:query_nearest(point, count, ids, range)
            return ids
        end,
        pairs = function()
            grid:find_pairs(pair_ids)
            return pair_ids
        end,
    }
end

return { parameters = parameters, create = create }

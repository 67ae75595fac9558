local Quadtree = require("quadtree")

local parameters = {
  capacity = { value = 4, sweep = { 1, 2, 4, 8, 12, 16, 24, 32, 64, 128, 256 } },
  levels = { value = 8, sweep = { 1, 2, 3, 4, 5, 6, 7, 8, 9 } },
}

local function create(setting, world)
  local tree = Quadtree.new(world.x, world.y, world.width, world.height, setting.capacity, setting.levels)
  return {
    insert = function(object)
      object.r = object.radius
      tree:insert(object)
    end,
    query = function(area) return tree:near(area.x, area.y, area.radius) end,
  }
end

return { parameters = parameters, create = create }

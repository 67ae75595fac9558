-- The game's quadtree. An entity has x, y and r, and stays in the smallest node that holds all of it.

---@class Circle
---@field x number
---@field y number
---@field r number

---@class Quadtree
---@field private x number Of the centre.
---@field private y number
---@field private half_width number
---@field private half_height number
---@field private capacity integer
---@field private levels integer How many more times it may split.
---@field private entities Circle[]
---@field private children Quadtree[]?
local Quadtree = {}
Quadtree.__index = Quadtree

---@param x number
---@param y number
---@param width number
---@param height number
---@param capacity integer
---@param levels integer
---@return Quadtree
function Quadtree.new(x, y, width, height, capacity, levels)
  return setmetatable({
    x = x,
    y = y,
    half_width = width / 2,
    half_height = height / 2,
    capacity = capacity,
    levels = levels,
    entities = {},
  }, Quadtree)
end

---@param entity Circle
function Quadtree:insert(entity)
  local child = self.children and self:child_around(entity)
  if child then
    return child:insert(entity)
  end
  self.entities[#self.entities + 1] = entity
  if not self.children and #self.entities > self.capacity and self.levels > 0 then
    self:split()
  end
end

--- The entities of every node that the circle's box touches.
---@param x number
---@param y number
---@param r number
---@param found? Circle[]
---@return Circle[]
function Quadtree:near(x, y, r, found)
  found = found or {}
  local entities, children = self.entities, self.children
  for index = 1, #entities do
    found[#found + 1] = entities[index]
  end
  if children then
    for row = y - r < self.y and 0 or 1, y + r > self.y and 1 or 0 do
      for column = x - r < self.x and 1 or 2, x + r > self.x and 2 or 1 do
        children[2 * row + column]:near(x, y, r, found)
      end
    end
  end
  return found
end

---@private
---@param entity Circle
---@return Quadtree?
function Quadtree:child_around(entity)
  local dx, dy = entity.x - self.x, entity.y - self.y
  if math.abs(dx) <= entity.r or math.abs(dy) <= entity.r then
    return nil
  end
  return self.children[(dy < 0 and 0 or 2) + (dx < 0 and 1 or 2)]
end

---@private
function Quadtree:split()
  local width, height, entities = self.half_width, self.half_height, self.entities
  self.children, self.entities = {}, {}
  for row = 0, 1 do
    for column = 0, 1 do
      local x, y = self.x + (column - 0.5) * width, self.y + (row - 0.5) * height
      self.children[2 * row + column + 1] = Quadtree.new(x, y, width, height, self.capacity, self.levels - 1)
    end
  end
  for _, entity in ipairs(entities) do
    self:insert(entity)
  end
end

return Quadtree

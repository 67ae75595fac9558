-- Records a game's colliders and queries for gridtune. Runs in Lua 5.1 to 5.4, LuaJIT and LÖVE.
--
--     local recorder = require("gridtune_recorder").new("recording.csv")
--     -- In each frame. Positions are centres. An id is text, a number, or the object itself.
--     recorder:circle(bullet, bullet.x, bullet.y, bullet.radius, "bullets")
--     recorder:box("boss", boss.x, boss.y, boss.width, boss.height)
--     -- Those are stored, and query with their own shapes. This one is only stored:
--     recorder:passive_box(wall, wall.x, wall.y, wall.width, wall.height, "walls")
--     -- Any other search, with an optional layer and owner:
--     recorder:query_ray(boss.x, boss.y, hero.x, hero.y, "sight", "boss")
--     recorder:end_frame()
--
-- It stops after 1,800 frames or 200 MB, or at recorder:close(). A failure to write stops it too,
-- and raises one error.

---@class GridtuneRecorder
---@field private path string
---@field private file file*? Nil once the recording has stopped.
---@field private rows string[] Of the frame in progress.
---@field private names table<any, string> Of the objects that were given as ids. Its keys are weak.
---@field private name_count integer
---@field private frame integer
---@field private max_frames integer
---@field private bytes_left integer
local Recorder = {}
Recorder.__index = Recorder

local NUMBER_COLUMNS = { "x", "y", "radius", "w", "h", "to_x", "to_y", "k" }
local HEADER = "frame,id,layer,query," .. table.concat(NUMBER_COLUMNS, ",") .. "\n"
local UNLIMITED = 1e30 -- Games write no range as math.huge, or as the largest float.

--- Any double reads back the same from 17 digits. string.format writes the locale's decimal mark.
---@param value number
---@return string
local function number(value)
  return (string.format("%.17g", value):gsub("[^0-9a-z+-]+", "."))
end

--- In quotes, and with the apostrophe that keeps a spreadsheet from running it. gridtune removes both.
---@param value any
---@return string
local function field(value)
  local text = tostring(value)
  if type(value) == "number" and text:find("[^0-9-]") then
    text = number(value)
  end
  local is_formula = text:find("^'*[=+@\t]") or text:find("^'*%-.-[^0-9.,eE+ \t\n-]")
  return (is_formula and "\"'" or '"') .. text:gsub('"', '""') .. '"'
end

--- Whether an id is the same wherever it prints the same. LuaJIT makes its pointers and 64-bit integers anew
--- at each use, so only their text lasts.
---@param id any
---@return boolean
local function is_value(id)
  local kind = type(id)
  if kind == "cdata" then
    return (tostring(id):find("^cdata<") or tostring(id):find("^%-?%d+U?LL$")) ~= nil
  end
  return kind == "string" or kind == "number" or kind == "boolean" or kind == "nil"
end

---@param path string
---@param max_frames? integer
---@param max_bytes? integer
---@return GridtuneRecorder
function Recorder.new(path, max_frames, max_bytes)
  local self = setmetatable({
    path = path,
    file = assert(io.open(path, "wb")),
    rows = {},
    names = setmetatable({}, { __mode = "k" }),
    name_count = 0,
    frame = 0,
    max_frames = max_frames or 1800,
    bytes_left = (max_bytes or 200000000) - #HEADER,
  }, Recorder)
  self.file:setvbuf("no")
  self:check(self.file:write(HEADER))
  return self
end

-- Objects that are stored, and query with their own shapes.

---@param id any
---@param x number
---@param y number
---@param radius number
---@param layer? string
function Recorder:circle(id, x, y, radius, layer)
  self:add(id, layer, "self", { x = x, y = y, radius = radius })
end

---@param id any
---@param x number
---@param y number
---@param width number
---@param height number
---@param layer? string
function Recorder:box(id, x, y, width, height, layer)
  self:add(id, layer, "self", { x = x, y = y, w = width, h = height })
end

-- Objects that are stored, and never query.

---@param id any
---@param x number
---@param y number
---@param radius number
---@param layer? string
function Recorder:passive_circle(id, x, y, radius, layer)
  self:add(id, layer, "", { x = x, y = y, radius = radius })
end

---@param id any
---@param x number
---@param y number
---@param width number
---@param height number
---@param layer? string
function Recorder:passive_box(id, x, y, width, height, layer)
  self:add(id, layer, "", { x = x, y = y, w = width, h = height })
end

-- Queries. Each finds the layers that collide with its own, and never the object whose id is `owner`.

---@param x number
---@param y number
---@param layer? string
---@param owner? any
function Recorder:query_point(x, y, layer, owner)
  self:add(owner or "", layer, "overlap", { x = x, y = y })
end

---@param x number
---@param y number
---@param radius number
---@param layer? string
---@param owner? any
function Recorder:query_circle(x, y, radius, layer, owner)
  self:add(owner or "", layer, "overlap", { x = x, y = y, radius = radius })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param layer? string
---@param owner? any
function Recorder:query_box(x, y, width, height, layer, owner)
  self:add(owner or "", layer, "overlap", { x = x, y = y, w = width, h = height })
end

---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param layer? string
---@param owner? any
function Recorder:query_ray(x, y, to_x, to_y, layer, owner)
  self:add(owner or "", layer, "ray", { x = x, y = y, to_x = to_x, to_y = to_y })
end

---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param layer? string
---@param owner? any
function Recorder:query_first_hit(x, y, to_x, to_y, layer, owner)
  self:add(owner or "", layer, "first", { x = x, y = y, to_x = to_x, to_y = to_y })
end

---@param x number
---@param y number
---@param count? integer
---@param range? number
---@param layer? string
---@param owner? any
function Recorder:query_nearest(x, y, count, range, layer, owner)
  if range and range >= UNLIMITED then
    range = nil
  end
  self:add(owner or "", layer, "nearest", { x = x, y = y, radius = range, k = count })
end

--- Writes the frame whole, so that a game that is killed leaves a good file. An empty one does not count.
function Recorder:end_frame()
  if #self.rows == 0 then
    return
  end
  self:check(self.file:write(table.concat(self.rows)))
  self.rows = {}
  self.frame = self.frame + 1
  if self.frame >= self.max_frames then
    self:stop()
  end
end

--- Ends the frame and the recording.
function Recorder:close()
  self:end_frame()
  self:stop()
end

--- An object is numbered, since __tostring may give many the same text, and an address is used again.
---@private
---@param id any
---@return any
function Recorder:name_of(id)
  if is_value(id) then
    return id
  end
  if not self.names[id] then
    self.name_count = self.name_count + 1
    self.names[id] = "object#" .. self.name_count
  end
  return self.names[id]
end

---@private
---@param id any
---@param layer string?
---@param query string
---@param values table<string, number> By column.
function Recorder:add(id, layer, query, values)
  if not self.file then
    return
  end
  local cells = { self.frame, field(self:name_of(id)), field(layer or ""), query }
  for _, column in ipairs(NUMBER_COLUMNS) do
    cells[#cells + 1] = values[column] and number(values[column]) or ""
  end
  local row = table.concat(cells, ",") .. "\n"
  self.rows[#self.rows + 1] = row
  self.bytes_left = self.bytes_left - #row
  if self.bytes_left < 0 then
    self:stop()
  end
end

---@private
function Recorder:stop()
  local file = self.file
  self.file, self.rows = nil, {}
  if file then
    self:check(file:close())
  end
end

--- Takes what a file's method returns.
---@private
---@param succeeded any
---@param cause string?
function Recorder:check(succeeded, cause)
  if not succeeded then
    self:stop()
    error(string.format("gridtune: cannot write %s: %s", self.path, cause), 0)
  end
end

return Recorder

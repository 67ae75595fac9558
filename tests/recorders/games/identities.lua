-- Gives objects that print alike and compare equal as ids. Each x is that of one object.

local recorder = require("gridtune_recorder").new("recording.csv")
local class = {
  __tostring = function()
    return "a block"
  end,
  __eq = function()
    return true
  end,
}

local function new_userdata()
  local file = assert(io.open("identities.lua"))
  file:close() -- Closed files all print alike.
  return file
end

local lasting = { setmetatable({}, class), setmetatable({}, class), new_userdata(), new_userdata() }
local alive = setmetatable({}, { __mode = "k" })

local function record_passing_object(x)
  local object = {}
  alive[object] = true
  recorder:circle(object, x, 0, 1)
end

for frame = 1, 3 do
  for x, object in ipairs(lasting) do
    recorder:circle(object, x, 0, 1)
  end
  recorder:box(1, 5, 0, 1, 1)
  record_passing_object(5 + frame)
  recorder:query_point(2, 0, nil, lasting[2])
  recorder:end_frame()
  collectgarbage()
end
print(next(alive) and "kept alive" or "collected")
recorder:close()

-- Makes the calls that script.txt lists. tests/recorders/script.hpp describes it.

local Recorder = require("gridtune_recorder")

local recorder

---@param call string
---@param text string
---@param layer string
---@param n number[]
local function play(call, text, layer, n)
  if call == "open" then
    recorder = Recorder.new(text)
  elseif call == "limit" then
    recorder = Recorder.new(text, n[1], n[2])
  elseif call == "numbered" then
    recorder:circle(n[1], 0, 0, 1)
  elseif call == "circle" then
    recorder:circle(text, n[1], n[2], n[3], layer)
  elseif call == "box" then
    recorder:box(text, n[1], n[2], n[3], n[4], layer)
  elseif call == "passiveCircle" then
    recorder:passive_circle(text, n[1], n[2], n[3], layer)
  elseif call == "passiveBox" then
    recorder:passive_box(text, n[1], n[2], n[3], n[4], layer)
  elseif call == "queryPoint" then
    recorder:query_point(n[1], n[2], layer, text)
  elseif call == "queryCircle" then
    recorder:query_circle(n[1], n[2], n[3], layer, text)
  elseif call == "queryBox" then
    recorder:query_box(n[1], n[2], n[3], n[4], layer, text)
  elseif call == "queryRay" then
    recorder:query_ray(n[1], n[2], n[3], n[4], layer, text)
  elseif call == "queryFirstHit" then
    recorder:query_first_hit(n[1], n[2], n[3], n[4], layer, text)
  elseif call == "queryNearest" then
    recorder:query_nearest(n[1], n[2], n[3], n[4], layer, text)
  elseif call == "queryWithDefaults" then
    recorder:query_nearest(n[1], n[2])
  elseif call == "end" then
    recorder:end_frame()
  elseif call == "close" then
    recorder:close()
    print("closed")
  elseif call == "crash" then
    os.execute("kill -KILL $PPID")
  end
end

os.setlocale("")
-- LuaJIT formats numbers by itself, so there only the locale's name shows that it is in effect.
print(string.format("%.1f", 1.5), os.setlocale(nil, "numeric"))

for line in assert(io.open("script.txt", "rb")):read("*a"):gmatch("[^\30]+") do
  local call, text, layer, rest = line:match("^(.-)\31(.-)\31(.-)\31(.*)$")
  local numbers = {}
  for mantissa, exponent in rest:gmatch("(.-)\31(.-)\31") do
    numbers[#numbers + 1] = tonumber(mantissa) * 2 ^ tonumber(exponent)
  end
  local succeeded, cause = pcall(play, call, text, layer, numbers)
  if not succeeded then
    io.stderr:write("caught ", cause, "\n")
    if not recorder then
      break
    end
  end
end

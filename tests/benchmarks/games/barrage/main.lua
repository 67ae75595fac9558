-- A shooter. The enemies go into a new quadtree in each frame, and the turrets' bullets only query it.
-- tests/libraries/games/programs.js describes the arguments. A setting is CAPACITY LEVELS.
local folder = arg[0]:match("^(.-)[^/]*$")
package.path = folder .. "?.lua;" .. folder .. "../../../../resources/recorders/?.lua"
local Quadtree = require("quadtree")

local WIDTH, HEIGHT = 1920, 1080
local ENEMIES, SQUADS, BULLETS, TURRETS = 900, 12, 1200, 40
local WARM_UP_MS = 15

local Game = {}
Game.__index = Game

---@param seed integer
---@param capacity integer
---@param levels integer
function Game.new(seed, capacity, levels)
  local self = setmetatable({ state = seed, capacity = capacity, levels = levels }, Game)
  self.enemies, self.bullets = {}, {}
  for _ = 1, SQUADS do
    local x, y = self:between(200, WIDTH - 200), self:between(200, HEIGHT - 200)
    for _ = 1, ENEMIES / SQUADS do
      self.enemies[#self.enemies + 1] = {
        x = x,
        y = y,
        r = self:between(3, 7),
        post_x = x,
        post_y = y,
        orbit = self:between(20, 190),
        angle = self:between(0, 2 * math.pi),
        damage = 0,
      }
    end
  end
  for index = 1, BULLETS do
    local bullet = { r = 2, turret_x = (index % TURRETS + 0.5) * WIDTH / TURRETS }
    self:fire(bullet)
    bullet.y = self:between(0, HEIGHT)
    self.bullets[index] = bullet
  end
  return self
end

---@param low number
---@param high number
---@return number
function Game:between(low, high)
  self.state = (self.state * 1664525 + 1013904223) % 2 ^ 32
  return low + (high - low) * self.state / 2 ^ 32
end

function Game:fire(bullet)
  bullet.x, bullet.y, bullet.vx, bullet.vy = bullet.turret_x, HEIGHT, self:between(-1, 1), -9
end

--- One frame. Bullets pierce, so what they hit does not change where they go.
---@param recorder? GridtuneRecorder
---@return integer hits
function Game:play(recorder)
  local tree = Quadtree.new(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, self.capacity, self.levels)
  for _, enemy in ipairs(self.enemies) do
    enemy.angle = enemy.angle + 1.5 / enemy.orbit
    enemy.x = enemy.post_x + enemy.orbit * math.cos(enemy.angle)
    enemy.y = enemy.post_y + enemy.orbit * math.sin(enemy.angle)
    tree:insert(enemy)
    if recorder then
      recorder:passive_circle(enemy, enemy.x, enemy.y, enemy.r, "enemies")
    end
  end
  local hits = 0
  for _, bullet in ipairs(self.bullets) do
    bullet.x, bullet.y = bullet.x + bullet.vx, bullet.y + bullet.vy
    if bullet.y < 0 then
      self:fire(bullet)
    end
    if recorder then
      recorder:query_circle(bullet.x, bullet.y, bullet.r, "bullets")
    end
    for _, enemy in ipairs(tree:near(bullet.x, bullet.y, bullet.r)) do
      if (enemy.x - bullet.x) ^ 2 + (enemy.y - bullet.y) ^ 2 <= (enemy.r + bullet.r) ^ 2 then
        enemy.damage, hits = enemy.damage + 1, hits + 1
      end
    end
  end
  return hits
end

local function record(game, path, frames)
  local recorder = require("gridtune_recorder").new(path)
  for _ = 1, frames do
    game:play(recorder)
    recorder:end_frame()
  end
  recorder:close()
end

---@return number ms A frame's.
local function play_for(game, duration)
  local start, frames = os.clock(), 0
  repeat
    game:play()
    frames = frames + 1
  until (os.clock() - start) * 1000 >= duration
  return (os.clock() - start) * 1000 / frames
end

--- LuaJIT compiles the paths that it first sees taken, so one setting's code must not serve the next.
local function lap(game, duration)
  require("jit").flush()
  local hits = game:play()
  play_for(game, WARM_UP_MS)
  collectgarbage()
  print(string.format("lap %.6f %d", play_for(game, duration), hits))
end

local seed = tonumber(arg[1])
if arg[2] == "record" then
  record(Game.new(seed, 4, 8), arg[3], tonumber(arg[4]))
else
  for at = 3, #arg, 3 do
    lap(Game.new(seed, tonumber(arg[at + 1]), tonumber(arg[at + 2])), tonumber(arg[at]))
  end
end

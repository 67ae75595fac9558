-- Runs game.lua in LÖVE.
require("game")
love.event.quit()

-- An adapter that does nothing, so that all of its time is the harness's.
local function create()
  local nothing = {}
  return { insert = function() end, clear = function() end, query = function() return nothing end }
end

return { create = create }

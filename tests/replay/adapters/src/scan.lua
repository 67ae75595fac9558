-- Stands for the rest of a user's project.
local scan = {}

function scan.touches(a, b)
    return a.min_x <= b.max_x and b.min_x <= a.max_x and a.min_y <= b.max_y and b.min_y <= a.max_y
end

function scan.distance(point, box)
    local square = 0
    for axis, at in pairs(point) do
        square = square + math.max(0, box["min_" .. axis] - at, at - box["max_" .. axis]) ^ 2
    end
    return math.sqrt(square)
end

return scan

-- A knight that jumps towards the corner of a board with no far edge.
local jumps = {{2, 1}, {1, 2}, {2, -1}, {-1, 2}}

local function is_on_board(x, y) return x >= 0 and y >= 0 and x <= params[1] and y <= params[1] end

function moves(x, y)
  for _, jump in ipairs(jumps) do
    local to_x, to_y = x - jump[1], y - jump[2]
    if is_on_board(to_x, to_y) then move(to_x, to_y) end
  end
end

-- Epstein's game: put on the heap, or take from it, the largest square that it holds. Play can go
-- round in circles, as in 2, 3, 2. The parameter is the most that the heap may hold.
local most = params[1] or 10000

function moves(n)
  local square = pow(isqrt(n), 2)
  if square == 0 then return end
  move(n - square, "take " .. square)
  if n + square <= most then move(n + square, "put " .. square) end
end

-- Subtract-a-square. No formula for it is known.
function moves(n)
  for k = 1, isqrt(n) do move(n - k * k) end
end

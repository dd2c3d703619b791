-- Take at least one stone from a heap, and at most half of it.
function moves(n)
  for take = 1, n // 2 do move(n - take) end
end

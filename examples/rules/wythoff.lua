-- Take any number of stones from one of two heaps, or the same number from both.
function moves(a, b)
  for take = 1, a do move(a - take, b) end
  for take = 1, b do move(a, b - take) end
  for take = 1, min(a, b) do move(a - take, b - take) end
end

-- Choose one, two or all three heaps, and take equally many from each (Project Euler, problem 260).
function moves(x, y, z)
  for k = 1, x do move(x - k, y, z) end
  for k = 1, y do move(x, y - k, z) end
  for k = 1, z do move(x, y, z - k) end
  for k = 1, min(x, y) do move(x - k, y - k, z) end
  for k = 1, min(x, z) do move(x - k, y, z - k) end
  for k = 1, min(y, z) do move(x, y - k, z - k) end
  for k = 1, min(x, y, z) do move(x - k, y - k, z - k) end
end

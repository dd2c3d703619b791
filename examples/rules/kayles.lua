-- Knock down one pin of a row, or two neighbours. What is left on each side is a row of its own.
function moves(n)
  for pins = 1, 2 do
    for left = 0, (n - pins) // 2 do
      local right = n - pins - left
      if left == 0 then move(right) else split({left}, {right}) end
    end
  end
end

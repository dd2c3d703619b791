-- Maharaja Nim (Larsson and Wästlund, 2013): a piece goes towards the corner of a board, as a queen
-- or as a knight. Its losses stay near the two lines of Wythoff's game, but no formula is known.
function moves(a, b)
  for step = 1, a do move(a - step, b) end
  for step = 1, b do move(a, b - step) end
  for step = 1, min(a, b) do move(a - step, b - step) end
  for across = 1, 2 do
    local down = 3 - across
    if across <= a and down <= b then move(a - across, b - down) end
  end
end

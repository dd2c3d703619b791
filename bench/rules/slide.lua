-- Tokens stand on a strip. Slide one to the left, but not past the one before it.
function moves(...)
  local places = {...}
  for i, place in ipairs(places) do
    for to = places[i - 1] or 0, place - 1 do
      places[i] = to
      move(places)
    end
    places[i] = place
  end
end

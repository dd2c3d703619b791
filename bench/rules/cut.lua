-- Cut a sheet of squares in two. Each piece must be at least 2 by 2.
function moves(width, height)
  for left = 2, width // 2 do split({left, height}, {width - left, height}) end
  for top = 2, height // 2 do split({width, top}, {width, height - top}) end
end

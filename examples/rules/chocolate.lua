-- Break a bar of chocolate along a line. Both pieces stay in play.
symmetric = true

function moves(rows, columns)
  for r = 1, rows // 2 do split({r, columns}, {rows - r, columns}) end
  for c = 1, columns // 2 do split({rows, c}, {rows, columns - c}) end
end

-- Nim, with all the heaps as one position. Any number of them will do.
symmetric = true

function moves(...)
  local heaps = {...}
  for i, heap in ipairs(heaps) do
    for left = heap - 1, 0, -1 do
      heaps[i] = left
      move(table.unpack(heaps))
    end
    heaps[i] = heap
  end
end

-- Take 1, 3 or 4 stones from a heap.
function moves(n)
  for _, take in ipairs({1, 3, 4}) do
    if take <= n then move(n - take) end
  end
end

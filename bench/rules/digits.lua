-- Subtract one of the number's own digits, other than 0.
function moves(n)
  local higher = n
  while higher > 0 do
    if higher % 10 ~= 0 then move(n - higher % 10) end
    higher = higher // 10
  end
end

-- Take any of the amounts that are given as parameters: amounts.lua:2,3 10
function moves(n)
  for _, take in ipairs(params) do
    if take <= n then move(n - take) end
  end
end

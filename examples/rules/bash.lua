-- Take from 1 to k stones. The limit is a parameter: bash.lua:3 10
local k = assert(params[1], "give the limit, as in bash.lua:3")

function moves(n)
  for take = 1, min(k, n) do move(n - take) end
end

-- Take at most twice what the opponent just took. The position remembers that limit, and the
-- opening with n stones is: fibonacci.lua n (n-1)
function moves(n, limit)
  for take = 1, min(n, limit) do
    move(n - take, min(n - take, 2 * take), "take " .. take)
  end
end

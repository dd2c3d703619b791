-- Take a prime number of stones.
function moves(n)
  for take = 2, n do
    if is_prime(take) then move(n - take) end
  end
end

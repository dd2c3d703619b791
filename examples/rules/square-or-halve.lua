-- Take a square number of stones from one heap, or split an even heap in half.
function moves(n)
  for k = 1, isqrt(n) do move(n - k * k) end
  if n > 0 and n % 2 == 0 then split({n // 2}, {n // 2}) end
end

-- Subtract a divisor of the number, other than 1 and the number itself.
function moves(n)
  local d = 2
  while d * d <= n do
    if n % d == 0 then
      move(n - d)
      move(n - n // d)
    end
    d = d + 1
  end
end

"""The usual brute force in Python. Prints the Grundy values of a game, one a line."""

import sys
from functools import cache
from math import isqrt


def mex(values):
    least = 0
    while least in values:
        least += 1
    return least


@cache
def squares(n):
    return mex({squares(n - k * k) for k in range(1, isqrt(n) + 1)})


@cache
def wythoff(a, b):
    values = {wythoff(left, b) for left in range(a)}
    values.update([wythoff(a, left) for left in range(b)])
    values.update([wythoff(a - k, b - k) for k in range(1, min(a, b) + 1)])
    return mex(values)


def main():
    game, heaps = sys.argv[1], range(int(sys.argv[2]) + 1)
    for a in heaps:
        if game == "squares":
            print(squares(a))
        else:
            print(*(wythoff(a, b) for b in heaps), sep="\n")


if __name__ == "__main__":
    main()

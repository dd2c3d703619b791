// Enough of Lua, and of what lastmove adds to it, to write a game. docs/rules.md has the rest.
import { element } from "../../src/dom.js";
import { msg } from "../../src/words.js";
import { folded, paragraph } from "./parts.js";

/**
 * @param {string} title
 * @param {[code: string, meaning: string][]} entries
 */
function section(title, entries) {
  const rows = entries.flatMap(([code, meaning]) => [
    element("dt", {}, code),
    element("dd", {}, meaning),
  ]);
  return [element("h3", {}, title), element("dl", {}, rows)];
}

export function guide() {
  const all = folded(
    msg("A short guide to Lua and the helpers"),
    paragraph(
      msg(
        "Write one function, moves. It gets the numbers of a position, and calls move with each position that one move can leave. A player who has no move loses. Your rules go by the name rules.lua, so rules.lua 7 is a position.",
      ),
    ),
    section(msg("The rules"), [
      [
        "function moves(n) … end",
        msg("A position is one heap. Several such heaps are played side by side."),
      ],
      ["function moves(a, b) … end", msg("A position is two numbers.")],
      [
        "function moves(...)\n  local heaps = {...}",
        msg("It is any number of them, here put in a list."),
      ],
      ["move(a - 1, b)\nmove(heaps)", msg("A move that leaves these numbers.")],
      ['move(n - 2, "take 2")', msg("The same, with a name for the move.")],
      ["split({left}, {right})", msg("A move that leaves two separate games.")],
      [
        "local k = params[1]",
        msg("A number that stays the same all through the game. In rules.lua:3 10 it is 3."),
      ],
      [
        "for _, k in ipairs(params) do … end",
        msg(
          "All such numbers, as a list. In rules.lua:s n, the range s=[1..9]x1..3 is each list of 1 to 3 numbers from 1 to 9.",
        ),
      ],
      [
        "declare { ends = true }",
        msg("Says that play never comes back to a position, which makes search faster."),
      ],
      ["print(n)", msg("Shows a note under the picture.")],
      [
        "declare { loses = function(n)\n  return n % 3 == 0 end }",
        msg(
          "A formula for positions that are too large to work out. Write value for one that gives Grundy values.",
        ),
      ],
    ]),
    section(msg("Lua, for those who know C++ or Python"), [
      ["local x = 5  -- …", msg("A variable, and a comment.")],
      [
        "if a then … elseif b then …\nelse … end",
        msg("A choice. Even 0 counts as true, so write n % 2 == 1."),
      ],
      [
        "for k = 1, n do … end",
        msg("A loop from 1 to n, with both ends. A third number is the step."),
      ],
      ["while k <= n do … end", msg("A loop that goes on while the condition holds.")],
      ["for _, k in ipairs({1, 3}) do … end", msg("A loop over a list.")],
      ["list[1]  #list", msg("The first entry of a list, and its length.")],
      ["==  ~=  and  or  not", msg("Equal, not equal, and the three words that join conditions.")],
      [
        "n // 2  n % 2  n >> 1  a & b",
        msg("Whole division, the remainder, and operations on bits."),
      ],
      ["c and x or y", msg("x if c holds, and otherwise y.")],
    ]),
    section(msg("The helpers"), [
      [
        "min  max  sum  gcd  xor",
        msg("Of numbers or lists. In Lua a ^ b is a power, so write xor(a, b)."),
      ],
      [
        "abs(n)  pow(a, b)  isqrt(n)",
        msg("The size of n, a power, and the square root rounded down."),
      ],
      ["is_prime(n)  divisors(n)\nprime_factors(n)", msg("True or false, and two rising lists.")],
      [
        "popcount(n)  bit_length(n)\ntrailing_zeros(n)",
        msg("In binary: the number of ones, of digits, and of zeros at the end."),
      ],
      ["floor_phi(n)", msg("n times the golden ratio, rounded down.")],
      ["nim_product(a, b)", msg("The product that goes with xor as the sum.")],
      ["map(list, f)", msg("The list of what the function f gives for each entry.")],
    ]),
    paragraph(
      msg(
        "A Grundy value is the size of the Nim heap that a position plays like. Value 0 loses, and games that are played side by side lose when their values xor to 0.",
      ),
    ),
  );
  all.className = "guide";
  return all;
}

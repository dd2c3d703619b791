// Rules to start from, one for each usual shape of game.
import amounts from "../../../examples/rules/amounts.lua";
import bash from "../../../examples/rules/bash.lua";
import chocolate from "../../../examples/rules/chocolate.lua";
import fibonacci from "../../../examples/rules/fibonacci.lua";
import flip from "../../../examples/rules/flip.lua";
import half from "../../../examples/rules/half.lua";
import kayles from "../../../examples/rules/kayles.lua";
import nim from "../../../examples/rules/nim.lua";
import putOrTake from "../../../examples/rules/put-or-take.lua";
import squares from "../../../examples/rules/squares.lua";
import takes from "../../../examples/rules/takes.lua";
import wythoff from "../../../examples/rules/wythoff.lua";
import { msg } from "../../src/words.js";

/**
 * @param {string} name
 * @param {string} story It takes the place of the opening comment, in the reader's language.
 * @param {string} code
 * @param {Partial<import("./draft.js").Fields>} more
 */
function example(name, story, code, more = {}) {
  return { name, rules: `-- ${story}\n${code.replace(/^(--.*\n)+/, "")}`, ...more };
}

export const examples = () => [
  example(msg("One heap"), msg("Take 1, 3 or 4 stones from a heap."), takes, { ranges: "n=0..60" }),
  example(msg("The last move loses"), msg("Take 1, 3 or 4 stones from a heap."), takes, {
    ranges: "n=0..60",
    misere: "1",
  }),
  example(
    msg("A limit that is given"),
    msg("Take from 1 to k stones. In rules.lua:3 10, k is 3."),
    bash,
    { limits: "k=1..100&n=1..10^5" },
  ),
  example(
    msg("Amounts that are given"),
    msg("Take any of the amounts in a list. In rules.lua:2,3 10 they are 2 and 3."),
    amounts,
    {
      read: "{#s} {n}\\n{s}",
      limits: "s=1..100&n=1..10^5",
      length: "10",
    },
  ),
  example(
    msg("A judge’s list of heaps"),
    msg("Take at least one stone from any one heap, and at most half of that heap."),
    half,
    {
      show: "value",
      read: "{#n}\\n{n}",
      layout: "cases",
      limits: "n=1..1000",
      length: "100",
      win: "YES",
      lose: "NO",
      sample: "4\n2\n4 4\n3\n1 2 3\n3\n2 4 6\n3\n1 2 1\n",
      expected: "NO\nYES\nNO\nYES\n",
    },
  ),
  example(
    msg("Two heaps"),
    msg("Take any number from one of two heaps, or the same number from both."),
    wythoff,
  ),
  example(
    msg("Any number of heaps"),
    msg("Take any number from one heap. All the heaps are one position."),
    nim,
  ),
  example(
    msg("A limit that changes"),
    msg("Take at most twice what the opponent just took. The position remembers that limit."),
    fibonacci,
  ),
  example(
    msg("A row that splits"),
    msg("Knock down one pin of a row, or two neighbours. That may leave two rows."),
    kayles,
    {
      show: "value",
    },
  ),
  example(
    msg("A board that splits"),
    msg("Break a bar of chocolate along a line. Both pieces stay in play."),
    chocolate,
    {
      ranges: "rows=1..30 columns=1..30",
    },
  ),
  example(msg("No formula is known"), msg("Take a square number of stones."), squares, {
    ranges: "n=0..500",
    limits: "n=1..10^5",
  }),
  example(
    msg("Play that goes round"),
    msg("Put on the heap, or take from it, the largest square that it holds. There can be draws."),
    putOrTake,
  ),
  example(
    msg("A string"),
    msg("Turn two plus signs that stand side by side into minus signs."),
    flip,
    {
      start: "rules.lua ++++-++++++",
    },
  ),
];

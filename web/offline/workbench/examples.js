// Rules to start from, each with positions that show it well.
import bash from "../../examples/rules/bash.lua";
import half from "../../examples/rules/half.lua";
import kayles from "../../examples/rules/kayles.lua";
import squares from "../../examples/rules/squares.lua";
import wythoff from "../../examples/rules/wythoff.lua";

/** @type {Record<string, Record<string, string>>} */
export const examples = {
  "half.lua": { rules: half, position: "rules.lua n", ranges: "n=0..200", read: "{n}" },
  "bash.lua": {
    rules: bash,
    position: "rules.lua:k n",
    ranges: "k=1..20 n=0..40",
    read: "{n} {k}",
  },
  "wythoff.lua": {
    rules: wythoff,
    position: "rules.lua a b",
    ranges: "a=0..40 b=0..40",
    read: "{a} {b}",
  },
  "kayles.lua": {
    rules: kayles,
    position: "rules.lua n",
    ranges: "n=0..300",
    read: "{n}",
    show: "value",
  },
  "squares.lua": { rules: squares, position: "rules.lua n", ranges: "n=0..500", read: "{n}" },
};

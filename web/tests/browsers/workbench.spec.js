// Each action is the first on a fresh page, where the engine's code is not yet optimised and needs
// the most stack.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { bench as linkTo, program } from "../fixtures.js";
import { expect, test } from "./fixtures.js";

const rules =
  "function moves(n) for _, k in ipairs{1, 3, 4} do if k <= n then move(n - k) end end end";
const loses = (n) => [0n, 2n].includes(BigInt(n) % 7n);
const bench = (more = {}) => linkTo({ rules, ...more });

/** The picture comes unasked, and moves all that lies below it. */
async function begin(user, fields) {
  await user.open(bench(fields));
  await user.sees(".losses", /loses at/);
}

test("typed rules are drawn, and are still there on the next visit", async ({ user, driver }) => {
  await user.open(bench({ rules: "" }));
  await user.press(".cm-content");
  await driver.type(".cm-content", "function moves(n) if n >= 2 then move(n - 2) end end");
  await user.sees(".losses", /loses at014589/);
  await user.open("#rules");
  await user.sees(".cm-content", /move\(n - 2\) end end$/);
});

test("the answer is proved, and a position steps through its automaton", async ({ user }) => {
  await begin(user);
  await user.press("button", "Find the answer");
  await user.sees(".answer", /Proved.*period 7.*n % 7 == 0 or n % 7 == 2.*n ≥ 0/);
  await user.press("summary", "Step through");
  await user.press("button", "Step through");
  await user.press("button", "To the last digit");
  await user.sees(".answer [role=status]", /the player to move wins/);
});

test("an answer that cannot be proved says so", async ({ user }) => {
  const primes =
    "function moves(n) for k = 1, n do if k == 1 or is_prime(k) then move(n - k) end end end";
  await begin(user, { rules: primes, ranges: "n=0..40" });
  await user.press("button", "Find the answer");
  await user.sees(".answer", /Observed, not proved.*n % 4 == 0.*No proof/);
});

test("a formula that calls itself is tested", async ({ user }) => {
  const formula =
    "(function() local function f(x) if x < 7 then return x == 0 end return not not f(x - 7) end return n < 9000 and n % 7 == 2 or f(n) end)()";
  await begin(user, { formula, ranges: "n=0..9999" });
  await user.press("button", "Test the formula");
  await user.sees(".answer", /The formula is wrong.At rules.lua 9004/);
});

test("a position is solved", async ({ user, driver }) => {
  await begin(user);
  await driver.type("[name=start]", "10^18");
  await user.press("button", "Solve");
  await user.sees(".position .result", /can win.*It is proved.*take 1 from heap 1/);
});

test("it is played at 10^18 with hints", async ({ user }) => {
  await begin(user, { start: "10^18" });
  await user.press(".position button", "Play");
  await user.press("button", "Hints");
  await user.press('.felt [data-result="win"]');
  await user.sees(".record", /You: take 1 from heap 1Computer: take/);
  await user.sees(".hints:not(.stale)", /can win/);
});

test("the certificate is one that the program accepts", async ({ user }, info) => {
  await begin(user);
  await user.press("button", "Find the answer");
  await user.press("button", "Download the certificate");
  writeFileSync(info.outputPath("proof.json"), await user.download("proof.json"));
  expect(String(execFileSync(program, ["verify", info.outputPath("proof.json")]))).toMatch(
    /^valid/,
  );
});

test("a sample gives its form", async ({ user }) => {
  await begin(user, { sample: "2\n2\n1 3\n2\n1 4\n", expected: "Case #1: No\nCase #2: Yes\n" });
  await user.press("button", "Try the sample");
  await user.sees(".downloads", /The sample fitsA list of heaps.*Their number comes first/);
});

test("the program is right", async ({ user }, info) => {
  await begin(user, { read: "{#n}\\n{n}", layout: "cases", win: "A", lose: "B" });
  await user.press("button", "Download C++");
  const binary = info.outputPath("solution");
  execFileSync("g++", ["-xc++", "-o", binary, "-"], { input: await user.download("solution.cpp") });
  const input = "3\n2\n1 3\n2\n1 4\n2\n1000000000000000000 1\n";
  expect(String(execFileSync(binary, { input }))).toBe("B\nA\nB\n");
});

test("the tests are right", async ({ user }) => {
  await begin(user, { tests: "9" });
  await user.press("button", "Download tests");
  const files = unzipSync(await user.download("tests.zip"));
  for (let number = 1; number <= 9; ++number) {
    const [input, answer] = ["in", "ans"].map((end) => strFromU8(files[`tests/0${number}.${end}`]));
    expect(answer).toBe(loses(input) ? "lose\n" : "win\n");
  }
});

test("rules that call themselves without end are an error of theirs", async ({ user }) => {
  await user.open(
    bench({
      rules: "local function f(n) return sum(map({n}, f)) end\nfunction moves(n) move(f(n)) end",
    }),
  );
  await user.sees(".picture .problem", /Line 1: .*stack overflow/);
});

test("endless work is stopped", async ({ user }) => {
  await user.open(bench({ rules: "function moves(n) while true do end end" }));
  await user.press(".busy:not([hidden]) button");
  await user.sees(".picture .problem", /Stopped/);
});

test("a program is made where play goes on for a billion moves", async ({ user }) => {
  const deep =
    "function moves(n) for _, k in ipairs{1, 2, params[1]} do if k <= n then move(n - k) end end end";
  await begin(user, { rules: deep, limits: "k=3..10^9&n=0..10^9" });
  await user.press("button", "Download C++");
  expect(String(await user.download("solution.cpp"))).toContain("n % (k + 1)");
});

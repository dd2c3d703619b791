// From a judge's sample to a program that passes it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { bench, button, expect, test } from "../fixtures.js";

const bash = "function moves(n) for k = 1, min(n, params[1]) do move(n - k) end end";
const three = "function moves(n) for k = 1, min(n, 3) do move(n - k) end end";
const wythoff =
  "function moves(a, b) for k = 1, max(a, b) do if k <= a then move(a - k, b) end if k <= b then move(a, b - k) end if k <= min(a, b) then move(a - k, b - k) end end end";
const nim =
  "function moves(...) for i, heap in ipairs{...} do for left = 0, heap - 1 do local after = {...} after[i] = left move(after) end end end";

async function downloaded(page, label) {
  const download = page.waitForEvent("download");
  await button(page, label).click();
  return readFileSync(await (await download).path());
}

async function paste(page, rules, sample, expected) {
  await page.goto(bench({ rules }));
  await page.getByLabel("Sample input").fill(sample);
  await page.getByLabel("Sample output").fill(expected);
  await button(page, "Try the sample").click();
}

// The last is the form to choose, where the sample fits several.
const problems = {
  "a parameter that comes first": [bash, "3\n2 23\n3 4\n9 5\n", "first\nsecond\nfirst\n"],
  "a list of heaps": [three, "2\n3\n1 2 3\n2\n5 2\n", "Case #1: Bob\nCase #2: Alice\n"],
  "lists until a zero": [three, "2\n4 8\n1\n7\n3\n1 1 1\n0\n", "L\nW\nW\n"],
  "any number of heaps": [nim, "3\n2\n5 5\n3\n1 2 4\n1\n9\n", "No\nYes\nYes\n"],
  "amounts that are given": [
    "function moves(n) for _, k in ipairs(params) do if k <= n then move(n - k) end end end",
    "3\n2 4\n2 3\n2 5\n2 3\n3 20\n1 2 3\n",
    "First\nSecond\nSecond\n",
  ],
  "a value": [three, "9\n7\n6\n", "1\n3\n2\n", "The Grundy value"],
};

for (const [name, [rules, sample, expected, form]] of Object.entries(problems)) {
  test(`the sample alone gives a program for ${name}`, async ({ page }, info) => {
    await paste(page, rules, sample, expected);
    if (form) await page.getByRole("button", { name: form }).click();
    await expect(page.locator(".downloads .verdict")).toHaveText("The sample fits");
    if (name === "amounts that are given")
      for (const each of ["n", "s"]) await page.getByLabel(`Largest ${each}`).fill("10³");
    const input = await downloaded(page, "Download C++");
    execFileSync("g++", ["-xc++", "-o", info.outputPath("solution"), "-"], { input });
    expect(String(execFileSync(info.outputPath("solution"), { input: sample }))).toBe(expected);
  });
}

test("where several forms fit, the user is asked", async ({ page }) => {
  await paste(page, wythoff, "2 1\n8 4\n4 7\n", "0\n1\n0\n");
  await page
    .getByRole("button", { name: "Numbers: a b · One, or all to the end · Who wins" })
    .click();
  await expect(page.locator(".downloads")).toContainText("the answer is “1”, and if not, “0”");
});

test("a sample that speaks against the rules stops a download", async ({ page }) => {
  await paste(page, three, "4\n6\n", "First\nSecond\n");
  await expect(page.getByText(/No usual form fits.*the rules give: lose, win/)).toBeVisible();
  await page.getByLabel("Word for a win").fill("First");
  await page.getByLabel("Word for a loss").fill("Second");
  await button(page, "Download C++").click();
  await expect(
    page.getByText(/Nothing was made.*Line 1 .* is “First”, but the rules give “Second”/),
  ).toBeVisible();
});

test("a template that would skip a list is refused", async ({ page }) => {
  await page.goto(bench({ rules: three, position: "rules.lua n", read: "{n} {a}" }));
  await button(page, "Download C++").click();
  await expect(page.getByText("template has “a”, which is not in rules.lua n")).toBeVisible();
});

test("the limits decide whether a table will do", async ({ page }) => {
  await page.goto(
    bench({ rules: "function moves(n) for k = 1, isqrt(n) do move(n - k * k) end end" }),
  );
  await button(page, "Download C++").click();
  await expect(page.getByText("No program was made")).toBeVisible({ timeout: 60_000 });
  await page.getByLabel("Largest n").fill("10^4");
  expect(String(await downloaded(page, "Download C++"))).toContain("n=0..10000.");
  await expect(page.getByText("Exact: it answers from a table")).toBeVisible();
});

test("tests can be had twice, and as a package", async ({ page }) => {
  await page.goto(bench({ rules: three, tests: "3" }));
  expect(Object.keys(unzipSync(await downloaded(page, "Download tests")))).toContain(
    "tests/03.ans",
  );
  await page.getByLabel("How many tests").fill("2");
  expect(Object.keys(unzipSync(await downloaded(page, "Download tests")))).not.toContain(
    "tests/03.ans",
  );
  await page.getByRole("combobox", { name: "As", exact: true }).selectOption("1");
  const names = Object.keys(unzipSync(await downloaded(page, "Download tests")));
  expect(names).toEqual(
    expect.arrayContaining(["problem/problem.yaml", "problem/data/secret/02.in"]),
  );
});

test("words that hide the wrong winner are not taken in silence", async ({ page }) => {
  await paste(
    page,
    three,
    "4\n6\n8\n",
    "First player wins\nSecond player wins\nFirst player wins\n",
  );
  await expect(page.getByText("No usual form fits")).toBeVisible();
  await paste(page, three, "4\n6\n8\n", "YES\nNO\nYES\n");
  await expect(page.getByText("usually the other way round")).toBeVisible();
});

test("a sample shows that the last move loses", async ({ page }) => {
  await paste(page, three, "1\n4\n5\n6\n", "Second\nFirst\nSecond\nFirst\n");
  await expect(page.getByText("only if the last move loses")).toBeVisible();
  await page.locator(".choices-of-form button").click();
  await expect(page.getByRole("combobox", { name: "The last move" })).toHaveValue("1");
});

test("the picture's condition does not narrow a program", async ({ page }) => {
  await page.goto(bench({ rules: three, where: "n % 2 == 0" }));
  expect(String(await downloaded(page, "Download C++"))).toContain("n % 4 == 0");
});

test("a list of one length is read as a list", async ({ page }, info) => {
  await page.goto(
    bench({ rules: three, position: "rules.lua d", ranges: "d=[0..9]x3", read: "{d}" }),
  );
  const input = await downloaded(page, "Download C++");
  execFileSync("g++", ["-xc++", "-o", info.outputPath("solution"), "-"], { input });
  expect(String(execFileSync(info.outputPath("solution"), { input: "1 1 0\n" }))).toBe("lose\n");
});

test("limits are read as statements write them, and the sample must keep them", async ({
  page,
}) => {
  await page.goto(bench({ rules: three, sample: "7\n500\n" }));
  await page.getByLabel("Largest n").fill("105");
  await button(page, "Download C++").click();
  await expect(
    page.getByText(/Line 2 of the sample input.*outside the limit n=0..105/),
  ).toBeVisible();
  for (const typed of ["2·10⁵", "2 \\times 10^{5}", "200,000"]) {
    await page.getByLabel("Largest n").fill(typed);
    expect(String(await downloaded(page, "Download C++"))).toContain("n=0..200000.");
  }
});

test("a formula that is proved for a few parameters can be assumed for tests of all", async ({
  page,
}) => {
  await page.goto(bench({ rules: bash, limits: "k=1..10^9&n=1..10^9", tests: "4" }));
  await button(page, "Find the answer").click();
  await page.getByText("Use it for large positions").click();
  await button(page, "Add it to the rules").click();
  expect(Object.keys(unzipSync(await downloaded(page, "Download tests")))).toContain(
    "tests/04.ans",
  );
  await expect(page.locator(".downloads")).toContainText("This is assumed");
});

// The picture, the answer and one position.
import { bench, button, expect, expectToSuitEveryone, status, test } from "../fixtures.js";

const editor = (page) => page.getByLabel("The rules, in Lua");
const losses = (page) => page.locator(".losses button");
const primes =
  "function moves(n) for k = 1, min(n, 50) do if k == 1 or is_prime(k) then move(n - k) end end end";

test("the picture follows the rules and the ranges, and other results are marked as old", async ({
  page,
}) => {
  await page.goto("#rules");
  await button(page, "Find the answer").click();
  await expect(page.locator(".verdict")).toHaveText("Proved");
  await page.getByLabel("Ranges").fill("n=10^18..10^18+7");
  await expect(losses(page)).toHaveText(["1000000000000000001", "1000000000000000006"]);
  await expect(page.locator(".answer")).toContainText("This is out of date.");
  await page.getByLabel("Ranges").fill("");
  await editor(page).fill(
    "function moves(left, right) if left > 0 and right > 0 then move(0, 0) end end",
  );
  await expect(page.getByLabel("Ranges")).toHaveAttribute("placeholder", "left=0..40 right=0..40");
  await page.getByLabel("Ranges").fill("left=0..1 right=5..7");
  await expect(losses(page)).toHaveText(["0 5", "0 6", "0 7"]);
  await losses(page).first().click();
  await expect(page.locator(".position .result")).toContainText("Every move loses");
});

test("every example is drawn, and has a position to play", async ({ page }) => {
  await page.goto("#rules");
  await expect(losses(page).first()).toBeVisible();
  const count = await page.getByLabel("Examples").locator("option").count();
  expect(count).toBeGreaterThan(10);
  for (let index = 1; index < count; ++index) {
    await page.getByLabel("Examples").selectOption({ index });
    await expect(page.locator(".picture .body")).toContainText(/loses at|on strings/);
    await button(page, "Play").click();
    await expect(status(page)).toHaveText("Your move");
    await page.goBack();
  }
});

test("what the rules print is shown", async ({ page }) => {
  await page.goto(bench({ rules: 'function moves(n) print("<i>at", n) end', ranges: "n=0..999" }));
  await expect(page.locator(".picture .notes pre")).toContainText(/^<i>at\s0\n[^]*\n…\n$/);
});

test("an observed formula can be declared, and all that rests on it says so", async ({ page }) => {
  const rules =
    "function moves(n) if n > 0 then move(n - 1) end if n > 2 and is_prime(n) then move(n - 3) end end";
  await page.goto(bench({ rules, ranges: "n=0..40", start: "10^18+1" }));
  await button(page, "Find the answer").click();
  await expect(page.locator(".answer")).toContainText(/Observed, not proved.*n % 2 == 0.*No proof/);
  await page.getByText("Use it for large positions").click();
  await button(page, "Add it to the rules").click();
  await button(page, "Solve").click();
  await expect(page.locator(".position .caveat:not(:empty)")).toContainText(/formula/);
  await button(page, "Play").click();
  await button(page, "Hints").click();
  await expect(button(page, "take 1 from heap 1: wins")).toBeVisible();
  await expect(page.locator(".hints .caveat")).toContainText("This is assumed");
});

test("a formula of one's own is proved, or refuted far beyond the ranges", async ({ page }) => {
  await page.goto("#rules");
  await page.getByText("Test a formula of your own").click();
  const formula = page.getByLabel("loses just when");
  await formula.fill("n % 7 == 0 or n % 7 == 2 or n == 1000000000");
  await button(page, "Test the formula").click();
  await expect(page.locator(".answer")).toContainText(
    "The formula is wrong.At rules.lua 1000000000",
  );
  await formula.fill("n % 7 == 0 or n % 7 == 2");
  await button(page, "Test the formula").click();
  await expect(page.locator(".answer .verdict")).toHaveText("Proved");
});

for (const [example, numbers, ending] of [
  ["Two heaps", ["10^18", "618033988749894848"], "the player to move loses"],
  ["Two heaps", ["10^18", "618033988749894849"], "the player to move wins"],
  ["A row that splits", ["70"], "the Grundy value is 6"],
  ["A limit that is given", ["5", "6*10^17"], "the player to move loses"],
  ["A limit that is given", ["7", "8"], "the proof does not cover this position"],
]) {
  test(`the automaton of “${example}” reads ${numbers}`, async ({ page }) => {
    await page.goto("#rules");
    await page.getByLabel("Examples").selectOption(example);
    await button(page, "Find the answer").click();
    await page.getByText("Step through the automaton").click();
    for (const [i, number] of numbers.entries())
      await page.locator(".automaton-start input").nth(i).fill(number);
    await button(page, "Step through").click();
    if (!ending.includes("cover")) await button(page, "To the last digit").click();
    await expect(page.locator(".answer details .result").first()).toContainText(ending);
  });
}

test("no message names a flag of the command line", async ({ page }) => {
  await page.goto(bench({ rules: "misere = true\nfunction moves(n) end" }));
  await expect(page.locator(".fault")).toContainText(/say that the last move loses$/);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("no English is left but that of Lua", async ({ page }) => {
    await page.goto(bench({ rules: primes, ranges: "n=0..40" }));
    await button(page, "求解规律").click();
    await expect(page.locator(".answer .verdict")).toBeVisible();
    const prose = await page.locator("main").evaluate((main) => {
      for (const code of main.querySelectorAll(".editor, dt, pre, code")) code.remove();
      return main.textContent;
    });
    expect(prose).not.toMatch(/[a-z]{2,} [a-z]{2,} [a-z]{2,}/);
  });
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test.describe(`${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 700 } });

    test("each result comes into sight, and all suits everyone", async ({ page }) => {
      await page.goto("#rules");
      await page.getByText("A short guide").click();
      await button(page, "Find the answer").click();
      await expect(page.locator(".verdict")).toBeInViewport();
      await page.getByText("Step through the automaton").click();
      await button(page, "Step through").click();
      await expect(page.locator(".tape")).toBeInViewport();
      await button(page, "Solve").click();
      await expect(page.getByText("Winning moves:")).toBeInViewport();
      await expectToSuitEveryone(page, ".tape");
    });
  });
}

test("a variable may be called value", async ({ page }) => {
  await page.goto(
    bench({ rules: "function moves(value) if value > 0 then move(value - 1) end end" }),
  );
  await button(page, "Find the answer").click();
  await page.getByText("Step through the automaton").click();
  await page.getByLabel("value", { exact: true }).fill("6");
  await button(page, "Step through").click();
  await button(page, "To the last digit").click();
  await expect(page.locator(".answer [role=status]")).toContainText("the player to move loses");
});

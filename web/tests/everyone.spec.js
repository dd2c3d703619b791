// Languages, the keyboard, screen readers, phones and the dark.
import {
  button,
  expect,
  expectToSuitEveryone,
  finish,
  open,
  record,
  status,
  test,
  turn,
} from "./fixtures.js";

const everyBoard =
  "juniper 12 + nim 3 90 + staircase 1 2 + kayles 5 + wythoff 3 4 + chomp 2x3 + cram 2x3 + kayles 130 + arc-kayles path:4";

test("a whole game by keyboard", async ({ page }) => {
  await open(page, "nim 2 3");
  await page.locator("header button").focus();
  await page.keyboard.press("Tab");
  await expect(button(page, "take 2 from heap 1")).toBeFocused();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await turn(page, () => page.keyboard.press("Enter"));
  await expect(record(page).first()).toHaveText("You: take 1 from heap 2");
  await finish(page, () => page.keyboard.press("Space"));
  await expect(status(page)).toContainText("win");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("all is in Chinese, until English is chosen", async ({ page }) => {
    await open(page, "nim 2");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await turn(page, () => button(page, "从第 1 堆取走 1 个").click());
    await expect(page.locator(".review")).toContainText("你在第 1 步丢了胜机");
    expect(await page.locator("main").innerText()).not.toMatch(/[a-z]/i);
    await button(page, "English").click();
    await page.reload();
    await expect(status(page)).toHaveText("The computer wins");
  });
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test.describe(`${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 700 } });

    test("every view fits, and passes the checks for accessibility", async ({ page }) => {
      const check = (landmark) => expectToSuitEveryone(page, landmark);
      await page.goto("#");
      await check(".gallery li");
      await page.goto("#explore");
      await check("canvas");
      await open(page, everyBoard);
      await button(page, "Hints").click();
      await button(page, "Why?").click();
      await expect(page.locator(".why .item").first()).toBeVisible();
      await check("[data-result]");
    });
  });
}

for (const missing of [
  "Array.prototype.toSorted",
  "window.DecompressionStream",
  "window.WebAssembly",
]) {
  test(`a browser without ${missing} is told that it is too old`, async ({ page }) => {
    await page.addInitScript(`delete ${missing}`);
    await page.goto("#");
    await expect(page.getByText("This browser is too old")).toBeVisible();
  });
}

test("a browser without URLSearchParams.size will do", async ({ page }) => {
  await page.addInitScript("delete URLSearchParams.prototype.size");
  await open(page, "nim 3");
  await expect(page.getByText("This browser is too old")).toBeHidden();
});

// Nothing that is typed is lost.
import { bench, button, expect, record, test, turn } from "../fixtures.js";

const editor = (page) => page.getByLabel("The rules, in Lua");
const games = (page) => page.getByRole("combobox", { name: "Your games" });
const taking = (most) => `function moves(n) for k = 1, min(n, ${most}) do move(n - k) end end`;

test("a link, an example and a new game leave the typed rules alone", async ({ page }) => {
  await page.goto("#rules");
  await editor(page).fill(taking(4));
  await page.getByLabel("Name", { exact: true }).fill("<b>Mine");
  await page.goto(bench({ rules: taking(5), name: "<b>Mine" }));
  await expect(editor(page)).toHaveText(taking(5));
  await editor(page).press("Control+z");
  await editor(page).fill(taking(6));
  await page.getByLabel("Examples").selectOption("Two heaps");
  await expect(editor(page)).toContainText("moves(a, b)");
  await button(page, "New game").click();
  await editor(page).fill(taking(7));
  await page.goto("#rules");
  await page.reload();
  await expect(games(page).locator("option")).toHaveText(["<b>Mine", "<b>Mine 2", "My game"]);
  for (const [index, most] of [4, 6, 7].entries()) {
    await games(page).selectOption({ index });
    await expect(editor(page)).toHaveText(taking(most));
  }
  await page.goBack();
  await expect(editor(page)).toHaveText(taking(6));
});

test("the last letter before a reload or a closed tab is kept", async ({ page, context }) => {
  await page.goto(bench({ rules: taking(2) }));
  await page.getByLabel("Sample input").fill("1");
  await page.getByLabel("Ranges").fill("n=0..7");
  await page.reload();
  await expect(page.getByLabel("Ranges")).toHaveValue("n=0..7");
  await expect(games(page).locator("option")).toHaveCount(1);
  await editor(page).fill(taking(3));
  await page.close();
  const next = await context.newPage();
  await next.goto("#rules");
  await expect(editor(next)).toHaveText(taking(3));
  await expect(next.getByLabel("Sample input")).toHaveValue("1");
});

test("two tabs on one game follow each other", async ({ page, context }) => {
  await page.goto("#rules");
  await editor(page).fill(taking(2));
  const other = await context.newPage();
  await other.goto("#rules");
  await editor(other).fill(taking(3));
  await expect(editor(page)).toHaveText(taking(3));
  await page.getByLabel("Name", { exact: true }).fill("Shared");
  await expect(other.getByLabel("Name", { exact: true })).toHaveValue("Shared");
  await expect(editor(other)).toHaveText(taking(3));
});

test("a deleted game can be brought back", async ({ page }) => {
  await page.goto("#rules");
  await editor(page).fill(taking(2));
  await button(page, "New game").click();
  await editor(page).fill(taking(3));
  await expect(button(page, "Delete")).toBeEnabled();
  await button(page, "Delete").dblclick();
  await expect(editor(page)).toHaveText(taking(2));
  await button(page, "Bring it back").click();
  await page.reload();
  await expect(editor(page)).toHaveText(taking(3));
  await expect(games(page).locator("option")).toHaveCount(2);
});

test("a browser with no more room says so, and the link holds the newer text", async ({ page }) => {
  await page.goto("#rules");
  await editor(page).fill(taking(2));
  await expect(button(page, "Delete")).toBeEnabled();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await editor(page).fill(taking(3));
  await expect(page.getByText("will not keep your games")).toBeVisible();
  await page.reload();
  await expect(editor(page)).toHaveText(taking(3));
});

test("a name can be typed over, and play leads back to the game that it came from", async ({
  page,
}) => {
  await page.goto("#rules");
  await page.getByLabel("Examples").selectOption("The last move loses");
  await expect(page.locator(".losses")).toBeVisible();
  await button(page, "Play").click();
  await page.getByRole("link", { name: "See the rules" }).click();
  const name = page.getByLabel("Name", { exact: true });
  await expect(name).toHaveValue("The last move loses");
  await name.clear();
  await name.pressSequentially("Mine");
  await expect(games(page).locator("option")).toHaveText(["Mine"]);
});

// As version 0.2.0 wrote it, both in its links and under the key "workbench".
const released =
  "rules=function+moves%28n%29+for+k+%3D+1%2C+min%28n%2C+params%5B1%5D%29+do+move%28n+-+k%29+end+end&position=rules.lua%3Ak+n&ranges=k%3D1..5+n%3D0..30&show=value&formula=n+%25+%28k+%2B+1%29&read=%7Bk%7D+%7Bn%7D&layout=until-zero&print=Game+%7Bcase%7D%3A+%7Boutcome%7D&win=Stan&lose=Ollie";

async function expectReleased(page) {
  await expect(editor(page)).toContainText("min(n, params[1])");
  for (const [name, value] of [...new URLSearchParams(released)].slice(1))
    await expect(page.locator(`[name=${name}]`)).toHaveValue(value);
  await expect(page.locator(".key")).toContainText("value 1…5");
}

test("a link of version 0.2.0 opens whole", async ({ page }) => {
  await page.goto(`#rules?${released}`);
  await expectReleased(page);
});

test("what version 0.2.0 saved becomes one game, even if a link comes first", async ({ page }) => {
  await page.goto("#");
  await page.evaluate((text) => localStorage.setItem("workbench", text), released);
  await page.goto(bench({ rules: taking(2) }));
  await editor(page).fill(taking(3));
  await expect(button(page, "Delete")).toBeEnabled();
  await page.reload();
  await expect(games(page).locator("option")).toHaveText(["My earlier game", "My game"]);
  await games(page).selectOption("My earlier game");
  await expectReleased(page);
});

test("a game goes on by its own rules while they are edited", async ({ page }) => {
  await page.goto(bench({ rules: taking(2), start: "10" }));
  await button(page, "Play").click();
  await turn(page, () => button(page, "take 1 from heap 1").click());
  await page.getByRole("link", { name: "See the rules" }).click();
  await editor(page).fill(taking(5));
  await page.goBack();
  await expect(record(page)).toHaveCount(2);
  await expect(page.locator("[data-move]")).toHaveCount(2);
  await page.getByRole("link", { name: "Workbench", exact: true }).click();
  await expect(editor(page)).toHaveText(taking(5));
  await page.getByRole("link", { name: "Back to the game" }).click();
  await expect(record(page)).toHaveCount(2);
  await expect(page.locator("[data-move]")).toHaveCount(2);
});

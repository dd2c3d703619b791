// Whole games on each kind of board.
import { execFileSync } from "node:child_process";
import { phrases } from "../src/phrases.js";
import { button, expect, finish, open, program, record, status, test, turn } from "./fixtures.js";

const boards = {
  "juniper 14": ".cards",
  "nim 2 3 4": ".heaps",
  "misere nim 2 3": ".heaps",
  "fibonacci 12": ".heaps",
  "staircase 2 1 1": ".stairs",
  "kayles 7": ".rows",
  "wythoff 6 5": ".chessboard",
  "chomp 3x3": ".bar",
  "cram 3x4": ".grid",
  "grundy 9": ".list",
  "node-kayles grid:3,3": ".pieces",
  "arc-kayles path:6": ".pieces",
  "geography path:5": ".pieces",
  "graph edges:a-b-c-d,a-c at=a": ".pieces",
  "hackenbush edges:a-b-c,a-d,b-b,b-e ground=a": ".pieces",
  "nim 2 + kayles 4 + chomp 2x2": ".bar",
};

for (const [position, drawing] of Object.entries(boards)) {
  test(`following the marks wins ${position}`, async ({ page }) => {
    await open(page, position);
    await expect(page.locator(drawing)).toBeVisible();
    await button(page, "Hints").click();
    await finish(page, () => page.locator('.felt [data-result="win"]').last().click());
    await expect(status(page)).toHaveText("You win!");
    await expect(page.locator(".review")).toContainText("You had a win from the start");
  });
}

test("a newcomer reads the rules and is playing in one click", async ({ page }) => {
  await page.goto("#");
  const tile = page.getByRole("listitem").filter({ hasText: "Juniper Green" });
  await expect(tile).toContainText("Take a card that divides");
  await tile.click();
  await expect(status(page)).toHaveText("Your move");
  await expect(page.locator(".card[data-move]")).toHaveCount(12);
});

test("the first player can win every game on offer", async ({ page, request, server }) => {
  await page.goto("#");
  const links = page.locator(".gallery a");
  await expect(links).toHaveCount(12);
  for (const link of await links.all()) {
    const position = new URLSearchParams((await link.getAttribute("href")).split("?")[1]).get(
      "position",
    );
    const answer = await request.post(`${server}api/solve`, { data: { position } });
    expect((await answer.json()).outcome, position).toBe("win");
  }
});

test("a large heap is a number field until it is small", async ({ page }) => {
  await open(page, "nim 10^18 2");
  const field = page.getByLabel("Heap 1: how many to take");
  for (const slip of ["", "0", "5k", "100-5"]) {
    await field.fill(slip);
    await field.press("Enter");
    await expect(page.locator(".heaps .tip")).toContainText("a whole number from 1 up");
  }
  await field.fill("10^19");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("heap 1 has only 1000000000000000000");
  await field.fill("10^18-2");
  await turn(page, () => field.press("Enter"));
  await expect(field).toHaveCount(0);
  await expect(page.locator(".stones").first().locator(".gone")).toHaveCount(0);
  await button(page, "Hints").click();
  await finish(page, () => page.locator(".hints:not(.stale) button").first().click());
  await expect(status(page)).toHaveText("You win!");
});

test("a move may take from several heaps", async ({ page }) => {
  await open(page, "moore:2 2 1 1", "&opponent=friend");
  for (const heap of [1, 2, 3]) await button(page, `take 1 from heap ${heap}`).click();
  await button(page, "Take").click();
  await expect(page.getByRole("alert")).toContainText("up to 2 of the heaps");
  await button(page, "take 1 from heap 1").click();
  await turn(page, () => button(page, "Take").click());
  await button(page, "take 2 from heap 1").click();
  await turn(page, () => button(page, "Take").click());
  await expect(status(page)).toHaveText("Player 2 wins!");
});

test("what cannot be drawn is a list of moves", async ({ page }) => {
  await open(page, "chomp 2x300", "&opponent=friend");
  await page.getByLabel("Your move").fill("1 26");
  await turn(page, () => button(page, "Move").click());
  await turn(page, () => button(page, "eat from row 2, column 1").click());
  await turn(page, () => button(page, "eat from row 1, column 2").click());
  await expect(status(page)).toHaveText("Player 1 wins!");
});

test("Kayles' stones stay in their places", async ({ page }) => {
  await open(page, "kayles 9", "&opponent=friend");
  const before = await button(page, "take stone 8").boundingBox();
  await turn(page, () => button(page, "take stones 1 and 2").click());
  await turn(page, () => button(page, "take stone 5").click());
  expect(await button(page, "take stone 8").boundingBox()).toEqual(before);
  await expect(page.locator(".link")).toHaveCount(4);
});

test("the queen's losing squares come on request", async ({ page }) => {
  await open(page, "wythoff 5 4");
  const losing = page.locator(".square.losing");
  await button(page, "Losing squares").click();
  await expect(losing).toHaveCount(4);
  expect(await losing.evaluateAll((all) => all.map((square) => square.dataset.square))).toEqual([
    "5,3",
    "1,2",
    "2,1",
    "0,0",
  ]);
  await button(page, "Losing squares").click();
  await expect(losing).toHaveCount(0);
});

test("Fibonacci Nim shows its limit, and holds to it", async ({ page }) => {
  await open(page, "fibonacci 20", "&opponent=friend&moves=2");
  await expect(page.locator(".condition")).toHaveText("The limit this turn is 4.");
  await expect(page.locator("[data-move]")).toHaveCount(4);
  await page.locator(".stone").first().click({ force: true });
  await expect(page.getByRole("alert")).toContainText("That is not allowed");
  await expect(record(page)).toHaveCount(1);
});

test("two squares lay a domino", async ({ page }) => {
  await open(page, "cram 2x3", "&opponent=friend");
  await page.locator(".cell").nth(4).click();
  await turn(page, () => page.locator(".cell").nth(1).click());
  await expect(record(page)).toHaveText(["Player 1: cover column 2, rows 1 and 2"]);
});

for (const [position, confirm] of [
  ["moore:2 3 4 5", "Take"],
  ["wythoff 33 35", "Take"],
  ["coins:3 2 7 9", "Move"],
  ["coins:4 2 5 9 17 24", "Move"],
]) {
  test(`in ${position} a part of a winning move is not marked as one`, async ({ page }) => {
    await open(page, position, "&opponent=friend");
    await button(page, "Hints").click();
    const [parts, whole] = [page.locator('.felt [data-result="part"]'), page.locator(".confirm")];
    await parts.first().click();
    await expect(page.locator('.felt [data-result="win"]')).toHaveCount(0);
    await expect(whole).toHaveAttribute("data-chosen");
    for (const part of (await parts.all()).slice(1)) await part.click();
    await turn(page, () => button(page, `${confirm}: wins`).click());
    await expect(page.locator(".hints:not(.stale)")).toContainText("Every move loses");
  });
}

test("coins with more moves than a list holds are still turned by hand", async ({ page }) => {
  await open(page, "coins:4 5 24", "&opponent=friend");
  await expect(page.locator("h1")).toHaveText("Turning coins");
  for (const coin of ["20", "22", "23"]) await button(page, coin).click();
  await button(page, "Move").click();
  await expect(page.getByRole("alert")).toContainText("must be a head");
  await button(page, "24").click();
  await turn(page, () => button(page, "Move").click());
  await page.reload();
  await expect(page.locator(".disc.lit")).toHaveText(["5", "20", "22", "23"]);
});

test("every game has a title in words", async ({ page }) => {
  const { games } = JSON.parse(execFileSync(program, ["games", "--json"]));
  const { titles } = phrases((key) => key);
  expect(games.map(({ name }) => name).filter((name) => !titles[name])).toEqual([]);
  await open(page, "officers 5");
  await expect(page.locator("h1")).toHaveText(titles.officers);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 } });

  test("all of a row, and the queen, are in sight", async ({ page }) => {
    await open(page, "kayles 25");
    for (const stone of await page.locator(".stone").all()) {
      const { x, width } = await stone.boundingBox();
      expect(x + width).toBeLessThan(390);
    }
    await open(page, "wythoff 30 29", "&opponent=friend");
    const queen = page.getByAltText("The queen");
    await expect(queen).toBeInViewport({ ratio: 0.9 });
    await turn(page, () => page.locator('[data-move="27 1 27 2"]').dispatchEvent("click"));
    await expect(queen).toBeInViewport({ ratio: 0.9 });
  });

  test("no reason is cut off", async ({ page }) => {
    await open(page, "cram 3x5");
    await button(page, "Why?").click();
    await expect(page.locator(".why")).toContainText("every move has an answer");
    const isCut = (part) =>
      [part, ...part.children].some((one) => one.scrollWidth > one.clientWidth);
    expect(await page.locator(".why").evaluate(isCut)).toBe(false);
  });
});

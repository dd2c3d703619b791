// The general figure.
import { button, expect, open, record, status, test, turn } from "./fixtures.js";

test("an edge is taken at its middle, or by its two ends", async ({ page }) => {
  await open(page, "arc-kayles path:4", "&opponent=friend");
  await turn(page, () => button(page, "take 1 and 2").click());
  await button(page, "3").click();
  await button(page, "4").click();
  await expect(status(page)).toHaveText("Player 2 wins!");
  await open(page, "arc-kayles cycle:5", "&opponent=friend");
  await button(page, "5").click();
  await turn(page, () => button(page, "1").click());
  await expect(record(page)).toHaveText(["Player 1: take 1 and 5"]);
});

test("a pasted graph is drawn, and its faults have their line", async ({ page }) => {
  await page.goto("#");
  await page.getByLabel("paste a graph").fill("a b\nb c\na b c d\n");
  await button(page, "Play on it").click();
  await expect(page.locator(".paste [role=alert]")).toContainText("Line 3");
  await page.getByLabel("paste a graph").fill("p edge 4 2\ne 1 2\ne 2 3\n");
  await button(page, "Play on it").click();
  await expect(page.getByLabel("Position")).toHaveValue("geography edges:1-2,2-3,4");
  await expect(page.locator(".disc")).toHaveCount(4);
});

test("a doubt about a pasted graph is settled by a key", async ({ page }) => {
  await page.goto("#");
  await page.getByLabel("paste a graph").fill("person,friend\nann,bob\n");
  await button(page, "Play on it").click();
  await expect(page.locator(".paste [role=alert]")).toContainText("header=yes");
  await page.getByLabel("Keys, if asked for").fill("header=yes");
  await button(page, "Play on it").click();
  await expect(page.getByLabel("Position")).toHaveValue("geography edges:ann-bob");
});

test("a pasted graph is kept, and its fault goes once it is changed", async ({ page }) => {
  await page.goto("#");
  await page.getByLabel("paste a graph").fill("a b c d\n");
  await button(page, "Play on it").click();
  await expect(page.locator(".paste [role=alert]")).toBeVisible();
  await page.getByLabel("paste a graph").fill("a b\n");
  await expect(page.locator(".paste [role=alert]")).toBeEmpty();
  await button(page, "Play on it").click();
  await expect(page.locator(".disc")).toHaveCount(2);
  await page.goBack();
  await expect(page.getByLabel("paste a graph")).toHaveValue("a b\n");
});

/** Runs in the page. */
function clashes() {
  const circleOf = (piece) => {
    const { x, y, width } = piece.getBoundingClientRect();
    return {
      x: x + width / 2,
      y: y + width / 2,
      radius: width / 2,
      name: piece.ariaLabel ?? piece.textContent,
    };
  };
  const [discs, all] = [".disc", ".disc, button.handle"].map((css) =>
    [...document.querySelectorAll(css)].map(circleOf),
  );
  const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const overlaps = all.flatMap((a, i) =>
    all
      .slice(0, i)
      .filter((b) => gap(a, b) < a.radius + b.radius)
      .map((b) => `${a.name} on ${b.name}`),
  );
  const crossed = [...document.querySelectorAll(".pieces path")].flatMap((path) => {
    const [length, matrix] = [path.getTotalLength(), path.getScreenCTM()];
    const points = Array.from({ length: 61 }, (_, i) =>
      path.getPointAtLength((length * i) / 60).matrixTransform(matrix),
    );
    const meets = (disc) => (point) => gap(disc, point) < disc.radius;
    return discs
      .filter((disc) => points.some(meets(disc)) && ![points[0], points[60]].some(meets(disc)))
      .map(({ name }) => `a line through ${name}`);
  });
  return [...overlaps, ...crossed];
}

/** So many edges between so many vertices, drawn by a seed. */
function randomEdges(seed, vertices, count) {
  const next = () => (seed = (seed * 48271) % 2147483647) % vertices;
  return `edges:${Array.from({ length: count }, () => `v${next()}-v${next()}`)}`;
}

for (const position of [
  "geography grid:5,7",
  "geography edges:a,b,c-d,e-f-g",
  `geography edges:${Array.from({ length: 60 }, (_, i) => `hub-v${i}`)}`,
  "arc-kayles petersen:5,2",
  "arc-kayles petersen:10,3",
  "arc-kayles cube:4",
  "arc-kayles complete:10",
  "hackenbush edges:a-b-c-d-e-f,a-c,a-d,b-e,b-f,f-f,f-f,c-d,c-d,g-d,g-a ground=a,g",
  ...[1, 2, 3].map(
    (seed) => `hackenbush ${randomEdges(seed, 10 * seed, 18 * seed)},v0-v1 ground=v0`,
  ),
  `node-kayles ${randomEdges(4, 40, 80)}`,
]) {
  test(`nothing lies on anything else in ${position.slice(0, 50)}`, async ({ page }) => {
    await open(page, position);
    expect(await page.evaluate(clashes)).toEqual([]);
  });
}

for (const [rows, columns] of [
  [3, 5],
  [5, 3],
  [4, 4],
  [2, 7],
  [6, 8],
]) {
  test(`a grid of ${rows} by ${columns} is numbered as a page is read`, async ({ page }) => {
    await open(page, `node-kayles grid:${rows},${columns}`);
    const [first, right, below] = await Promise.all(
      [0, 1, columns].map((i) => page.locator(".disc").nth(i).boundingBox()),
    );
    expect(right.x - first.x).toBeGreaterThan(first.width);
    expect(below.y - first.y).toBeGreaterThan(first.width);
  });
}

test("long names stay in their discs", async ({ page }) => {
  await open(page, "geography edges:north_station-WWWWW-old_town_market_square_east-北京南站");
  const overflows = (disc) =>
    disc.scrollWidth > disc.clientWidth || disc.scrollHeight > disc.clientHeight;
  for (const disc of await page.locator(".disc").all())
    expect(await disc.evaluate(overflows)).toBe(false);
});

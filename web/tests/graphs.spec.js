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

test("no two vertices overlap", async ({ page }) => {
  for (const graph of ["grid:5,7", "petersen:5,2", "cube:4", "complete:9", "edges:a,b,c-d,e-f-g"]) {
    await page.goto("#explore");
    await open(page, `geography ${graph}`);
    // A board may be drawn again meanwhile, and then the old one has no size.
    await expect(async () => {
      const boxes = await page
        .locator(".disc")
        .evaluateAll((all) => all.map((disc) => disc.getBoundingClientRect().toJSON()));
      const gaps = boxes.flatMap((a, i) =>
        boxes.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
      );
      expect(Math.min(...gaps), graph).toBeGreaterThan(boxes[0].width);
    }).toPass({ timeout: 10_000 });
  }
});

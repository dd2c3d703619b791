import { button, expect, status, test } from "./fixtures.js";

test("a table is read under the pointer, and leads to a game", async ({ page }) => {
  await page.goto("#explore?position=nim+a+b&to=6&value=1");
  await page.locator("canvas").hover();
  await expect(page.locator(".tooltip")).toHaveText("nim 3 3value 0: the player to move loses");
  await page.locator("canvas").click();
  await expect(status(page)).toHaveText("Your move");
  await expect(page.getByLabel("Position")).toHaveValue("nim 3 3");
});

test("the picture shows the losing positions", async ({ page }) => {
  await page.goto("#explore?position=wythoff+a+b&to=6");
  await page.getByRole("application").focus();
  const colourAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(`Arrow${key}`);
    return page.locator(".frame").evaluate((frame) => {
      const [x, y] = ["--x", "--y"].map((name) => Number(frame.style.getPropertyValue(name)));
      return String(frame.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data);
    });
  };
  const [at00, at11, at12] = [
    await colourAfter("Left"),
    await colourAfter("Right", "Up"),
    await colourAfter("Up"),
  ];
  expect(at12).toBe(at00);
  expect(at11).not.toBe(at00);
});

test("a sequence is typed, and read by keyboard", async ({ page }) => {
  await page.goto("#");
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.locator("canvas")).toBeVisible();
  await page.getByLabel("Position").fill("kayles");
  await page.getByLabel("Show").selectOption("value");
  await expect(page.locator(".key")).toContainText("value 1…8");
  await expect(page.getByText("it is drawn as kayles n")).toBeVisible();
  for (let step = 0; step < 5; ++step) await page.getByRole("application").press("ArrowRight");
  await expect(page.locator(".tooltip")).toHaveText("kayles 5value 4");

  await page.getByLabel("Position", { exact: true }).fill("nmi a");
  await button(page, "Draw").click();
  await expect(page.getByRole("alert")).toContainText("did you mean 'nim'");
  await expect(page.locator("canvas")).toBeHidden();
  await page.getByRole("link", { name: "juniper n" }).click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });

  test("touches that land a few pixels apart read a cell, and a button plays it", async ({
    page,
  }) => {
    await page.goto("#explore?position=wythoff+a+b&to=60");
    for (const x of [150, 153, 148]) await page.locator("canvas").tap({ position: { x, y: x } });
    const position = await page.locator(".tooltip code").textContent();
    await expect(button(page, `Play from ${position}`)).toBeInViewport({ ratio: 1 });
    await button(page, `Play from ${position}`).tap();
    await expect(page.getByLabel("Position")).toHaveValue(position);
  });
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export const program = fileURLToPath(new URL("../../build/lastmove", import.meta.url));
export const onePage = new URL("../../build/lastmove.html", import.meta.url).href;

/** Each test has a real server, and fails on any console error or any request to another site. */
export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads this pattern
    async ({}, use) => {
      const server = spawn(program, ["serve", "--port", "0"], {
        stdio: ["ignore", "pipe", "ignore"],
      });
      const [url] = await once(createInterface(server.stdout), "line");
      await use(url);
      server.kill();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use, { project }) => use(project.name === "file" ? onePage : server),
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        [baseURL, "blob:"].some((start) => request.url().startsWith(start)) ||
        faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const record = (page) => page.locator(".record li");
export const status = (page) => page.locator(".status strong");

export const bench = (fields) => `#rules?${new URLSearchParams(fields)}`;

export async function open(page, position, more = "") {
  await page.goto(`#play?position=${encodeURIComponent(position)}${more}`);
  await expect(page.locator(".board").first()).toBeVisible();
}

/** Makes a move by `act`, and waits until it is a person's turn again or the game is over. */
export async function turn(page, act) {
  const made = await record(page).count();
  await act();
  await expect(record(page).nth(made)).toBeAttached();
  await expect(status(page)).not.toContainText(/thinking|思考/);
}

/** Plays to the end, each move by `act`. */
export async function finish(page, act) {
  while ((await page.locator(".status.over").count()) === 0) await turn(page, act);
}

/** Once the landmark is there, all must fit the screen's width and pass the checks for accessibility. */
export async function expectToSuitEveryone(page, landmark) {
  await expect(page.locator(landmark).first()).toBeVisible();
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBe(page.viewportSize().width);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

// What only the one-file page has: the workbench, and an engine of its own.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { button, expect, finish, onePage, open, program, status, test } from "./fixtures.js";

const editor = (page) => page.getByLabel("The rules, in Lua");
const withRules = (rules, ranges = "n=0..9") =>
  `#rules?${new URLSearchParams({ rules, position: "rules.lua n", ranges })}`;

test("typed rules become a table, a formula, a program and a game", async ({ page }) => {
  await page.goto("#rules");
  await expect(page.locator("canvas")).toBeVisible();
  await editor(page).fill("function moves(n) for k = 1, min(n, 4) do move(n - k) end end");
  await button(page, "Table").click();
  await expect(page.locator(".members .lose a").nth(1)).toHaveText("rules.lua 5");
  await page.reload();
  await expect(editor(page)).toContainText("min(n, 4)");

  await page.getByLabel("Formula").fill("n % 4 == 0");
  await button(page, "Check").click();
  await expect(page.locator(".report")).toContainText("rules.lua 4");
  await button(page, "Guess").click();
  await expect(page.getByLabel("Formula")).toHaveValue("n % 5 == 0");
  const download = page.waitForEvent("download");
  await button(page, "Download C++").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("n % 5 == 0");

  await page.getByRole("link", { name: "rules.lua 7", exact: true }).click();
  await button(page, "Hints").click();
  await finish(page, () => page.locator('.felt [data-result="win"]').click());
  await expect(status(page)).toHaveText("You win!");
  await page.getByRole("link", { name: "Workbench" }).click();
  await expect(editor(page)).toContainText("min(n, 4)");
});

test("an error is marked at its line, and a link's rules reach nothing", async ({ page }) => {
  await page.goto(
    withRules(
      'function moves(n)\n  error("<b>" .. tostring(io == nil and os == nil and js == nil))\nend',
    ),
  );
  await expect(page.getByRole("alert")).toContainText(/Line 2: .*<b>true/);
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("error");
  await expect(page.locator("main b")).toHaveCount(0);
});

test("endless work is stopped, lack of memory is survived, and the page goes on", async ({
  page,
}) => {
  await page.goto(withRules("function moves(n) while true do end end"));
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toContainText("Stopped");
  await page.goto(
    withRules(
      'function moves(n) local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end end',
    ),
  );
  await expect(page.getByRole("alert")).toContainText("memory");
  await open(page, "nim 1");
  await expect(status(page)).toHaveText("Your move");
});

test("the file is small, and carries its licences", async ({ page }) => {
  expect(statSync(fileURLToPath(onePage)).size).toBeLessThan(6e6);
  await page.goto("#");
  await page.getByText("Licences", { exact: true }).click();
  await expect(page.locator("footer pre")).toContainText(/lua5\.4[^]*nauty[^]*codemirror/);
  await expect(page.locator("footer pre")).toContainText("apt-get source gmp=");
});

test("the engine answers as the program does", async ({ page }) => {
  const run = (...words) => JSON.parse(execFileSync(program, [...words, "--json"]));
  // The shared suite takes its samples from the same place.
  const sources = fileURLToPath(new URL("../../src/games", import.meta.url));
  const samples = readdirSync(sources, { recursive: true })
    .filter((name) => name.endsWith(".cpp"))
    .flatMap(
      (name) => readFileSync(`${sources}/${name}`, "utf8").match(/\.samples = \{[^}]*/g) ?? [],
    )
    .flatMap((list) => JSON.parse(`[${list.split("{")[1]}]`))
    .filter((sample) => !sample.includes("examples/"));
  expect(samples.length).toBeGreaterThan(60);
  const positions = samples.flatMap((sample) => [sample, `misere ${sample}`, `nim 2 + ${sample}`]);
  const started = page.waitForEvent("worker");
  await open(page, "nim 1");
  const worker = await started;
  for (const position of positions) {
    const answer = await worker.evaluate(
      (body) =>
        new Promise((resolve) => {
          self.postMessage = ({ json }) => json && resolve(JSON.parse(json));
          const data = { path: "/api/moves", body, rules: "", seconds: 20 };
          dispatchEvent(new MessageEvent("message", { data }));
        }),
      JSON.stringify({ position }),
    );
    const gist = ({ outcome, value, moves }) => ({ position, outcome, value, moves });
    expect(gist(answer)).toEqual(gist(run("moves", position)));
  }
});

test("a whole game in Firefox", async () => {
  const executablePath = execFileSync("which", ["firefox-esr"]).toString().trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(`${onePage}#play?position=node-kayles+grid:3,3`);
    await page.locator(".toolbar [aria-pressed]").click();
    const next = '.status.over, .felt:not(.idle) [data-result="win"]';
    for (let moves = 0; !(await page.$(".status.over")); moves += 2) {
      await (await page.waitForSelector(next)).click();
      await page.waitForSelector(`.status.over, .record li:nth-child(${moves + 2})`);
    }
    expect(await page.$eval(".status strong", (line) => line.textContent)).toBe("You win!");
  } finally {
    await browser.close();
  }
});

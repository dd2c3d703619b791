// The engine that the one-file page carries.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bench, button, expect, onePage, open, program, status, test } from "../fixtures.js";

test("an error is marked at its line, and a link's rules reach nothing", async ({ page }) => {
  const rules =
    'function moves(n)\n  error("<b>" .. tostring(io == nil and os == nil and js == nil))\nend';
  await page.goto(bench({ rules }));
  await expect(page.locator(".fault")).toContainText(/Line 2: .*<b>true/);
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("error");
  await expect(page.locator("main b")).toHaveCount(0);
});

test("the page goes on beside endless work, and after a lack of memory", async ({ page }) => {
  await page.goto(bench({ rules: "function moves(n) while true do end end" }));
  await button(page, "Find the answer").click();
  await page.getByLabel("Name", { exact: true }).fill("typed meanwhile");
  await button(page, "Stop").click();
  await expect(page.locator(".answer .problem").first()).toContainText("Stopped");
  const rules =
    'function moves(n) local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end end';
  await page.goto(bench({ rules }));
  await expect(page.locator(".picture .result")).toContainText("memory");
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
  const sources = fileURLToPath(new URL("../../../src/games", import.meta.url));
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
      (fields) =>
        new Promise((resolve) => {
          self.postMessage = ({ reply }) => reply && resolve(reply);
          const data = { path: "/api/moves", fields, rules: "", seconds: 20 };
          dispatchEvent(new MessageEvent("message", { data }));
        }),
      { position },
    );
    const gist = ({ outcome, value, moves }) => ({ position, outcome, value, moves });
    expect(gist(answer)).toEqual(gist(run("moves", position)));
  }
});

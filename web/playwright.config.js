import { execSync } from "node:child_process";

const chromium = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const inEveryBrowser = "browsers/*.spec.js";

export default {
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  projects: [
    { name: "server", testIgnore: [inEveryBrowser, "one-file/*.spec.js"] },
    { name: "file", testIgnore: inEveryBrowser },
    ...["chromium", "firefox", "webkit"].map((name) => ({ name, testMatch: inEveryBrowser })),
  ],
  use: {
    locale: "en-GB",
    reducedMotion: "reduce",
    launchOptions: { executablePath: chromium },
  },
};

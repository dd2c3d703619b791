// The one-file page, from the disk, in the browsers that Debian ships. Playwright drives only its own
// builds of Firefox and WebKit, so these tests ask for no more than any driver can do.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import webdriver from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onePage } from "../fixtures.js";

const which = (name) => execFileSync("which", [name]).toString().trim();

async function byPuppeteer(options) {
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  return {
    goto: async (url, width) => {
      await page.goto("about:blank");
      await page.setViewport({ width, height: 700 });
      await page.goto(url);
    },
    evaluate: (work, ...values) => page.evaluate(work, ...values),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

async function webKit() {
  const port = await findFreePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24"];
  const server = spawn("xvfb-run", [...screen, "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 30_000);
  const driver = await new webdriver.Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  await driver.manage().window().setRect({ width: 1280, height: 900 });
  const find = (selector) => driver.findElement({ css: selector });
  return {
    goto: async (address, width) => {
      await driver.get(new URL("phone.html", import.meta.url).href);
      if (width > 500) return driver.get(address);
      await driver.executeAsyncScript(
        (src, pixels, onload) =>
          Object.assign(document.querySelector("iframe"), {
            onload: () => onload(),
            width: pixels,
            src,
          }),
        address,
        width,
      );
      await driver.switchTo().frame(0);
    },
    evaluate: (work, ...values) => driver.executeScript(work, ...values),
    click: (selector) => find(selector).click(),
    type: (selector, text) => find(selector).sendKeys(text),
    screenshot: () => driver.takeScreenshot(),
    close: async () => {
      await driver.quit().finally(() => process.kill(-server.pid));
      await once(server, "exit");
    },
  };
}

const launchers = {
  chromium: ({ executablePath }) => byPuppeteer({ executablePath, args: ["--no-sandbox"] }),
  firefox: () => byPuppeteer({ browser: "firefox", executablePath: which("firefox-esr") }),
  webkit: webKit,
};

/** What a user does, and sees. */
class Visitor {
  constructor(driver) {
    this.driver = driver;
  }

  /** A fresh page, whose engine has done nothing yet. It keeps its downloads and its faults. */
  async open(hash, width = 1280) {
    await this.driver.goto(onePage + hash, width);
    await this.driver.evaluate(() => {
      Object.assign(window, { faults: [], downloads: {} });
      addEventListener("error", ({ message }) => window.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
      const create = URL.createObjectURL;
      const blobs = new Map();
      URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = await blobs.get(this.href).arrayBuffer();
        window.downloads[this.download] = [...new Uint8Array(bytes)];
      };
    });
    await this.sees("main", /./);
  }

  /** As far as it is on show, and without its line breaks. */
  textOf(selector) {
    const shown = (css) => {
      const part = document.querySelector(css);
      return part?.getClientRects().length ? part.innerText.replaceAll("\n", "") : "";
    };
    return this.driver.evaluate(shown, selector);
  }

  async sees(selector, wanted) {
    await expect
      .poll(() => this.textOf(selector), { timeout: 60_000, intervals: [100] })
      .toMatch(wanted);
  }

  /** Clicks the first that matches, and has this text if one is given, once it is there. */
  async press(selector, text = null) {
    const mark = (css, wanted) => {
      document.querySelector("[data-target]")?.removeAttribute("data-target");
      const found = [...document.querySelectorAll(css)].find(
        (one) => wanted === null || one.textContent.startsWith(wanted),
      );
      found?.setAttribute("data-target", "");
      found?.scrollIntoView({ block: "center", inline: "center" });
      return found !== undefined;
    };
    await expect(async () => {
      expect(await this.driver.evaluate(mark, selector, text)).toBe(true);
      await this.driver.click("[data-target]");
    }).toPass({ timeout: 60_000, intervals: [100] });
  }

  /** The pixels of an element that is in sight, once they have been still for a while. */
  async picture(selector) {
    const seen = [];
    while (seen.length < 3 || new Set(seen.slice(-3)).size > 1) {
      seen.push(await this.#pixels(selector));
      await setTimeout(100);
    }
    return seen.at(-1);
  }

  async #pixels(selector) {
    const boxOf = (css) => document.querySelector(css).getBoundingClientRect().toJSON();
    const box = await this.driver.evaluate(boxOf, selector);
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    const screen = PNG.sync.read(Buffer.from(await this.driver.screenshot(), "base64"));
    const part = new PNG({ width, height });
    PNG.bitblt(screen, part, x, y, width, height);
    return part.data.toString("base64");
  }

  async download(name) {
    const bytes = () => this.driver.evaluate((key) => window.downloads[key] ?? null, name);
    await expect.poll(bytes, { timeout: 60_000, intervals: [100] }).not.toBeNull();
    return Buffer.from(await bytes());
  }
}

export const test = base.extend({
  driver: [
    async ({ launchOptions }, use, { project }) => {
      const driver = await launchers[project.name](launchOptions);
      await use(driver);
      await driver.close();
    },
    { scope: "worker" },
  ],
  user: async ({ driver }, use) => {
    await use(new Visitor(driver));
    expect(await driver.evaluate(() => (localStorage.clear(), window.faults))).toEqual([]);
  },
});

export { expect };

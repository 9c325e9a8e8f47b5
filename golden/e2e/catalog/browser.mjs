import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const folder = process.env.CATALOGS ?? "";
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/**
 * Runs a test on a page, which must meanwhile log no error and ask for no other file.
 * @param {string} title
 * @param {string} address a pack's name, and perhaps a fragment
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function visit(title, address, body, options) {
  test(title, async () => {
    const [name, fragment = ""] = address.split("#");
    const page = await browser.newPage({ offline: true, ...options });
    try {
      const file = pathToFileURL(join(folder, `${name}.html`)).href;
      /** @type {string[]} */
      const complaints = [];
      page.on("pageerror", (error) => complaints.push(String(error.stack)));
      page.on("console", (message) => complaints.push(message.text()));
      page.on("request", (request) => request.url().startsWith(file) || complaints.push(request.url()));
      await page.goto(`${file}#${fragment}`);
      await body(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  });
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/**
 * Returns the ids of the records in the tables, in order.
 * @param {Page} page
 */
export function shown(page) {
  return page.locator("main tbody[data-id]").evaluateAll((rows) => rows.map((row) => row.dataset.id));
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {string} choice
 */
export function choose(page, label, choice) {
  return page.getByLabel(label, { exact: true }).selectOption(choice);
}

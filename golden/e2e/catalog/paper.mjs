import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { choose, folder, shown, texts, visit } from "./browser.mjs";

/**
 * Prints, and returns the text of each page.
 * @param {import("playwright-core").Page} page
 */
async function printed(page, format = "A4") {
  const path = join(folder, "printed.pdf");
  await page.pdf({ path, format });
  return execFileSync("pdftotext", ["-layout", path, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
}

for (const format of ["A4", "Letter"]) {
  visit(`cards are nine to a page of ${format}`, "sohl#view=weapon", async (page) => {
    const count = (await shown(page)).length;
    await choose(page, "Print as", "Cards");
    const pages = await printed(page, format);
    assert.ok(count > 18);
    assert.deepEqual(pages.map((text) => text.match(/Durability/g)?.length),
      Array.from({ length: Math.ceil(count / 9) }, (_, i) => Math.min(9, count - 9 * i)));
    assert.doesNotMatch(pages.join(""), /Cut short/);
  });
}

visit("a card has all of a long line", "sohl#view=armor", async (page) => {
  await choose(page, "Print as", "Cards");
  assert.equal((await printed(page)).join("").match(/Fire +\d/g)?.length, (await shown(page)).length);
});

visit("a card that cannot hold its item says so", "tourney#view=weapon", async (page) => {
  await page.addStyleTag({ content: ".card .description { height: 100mm }" });
  await choose(page, "Print as", "Cards");
  assert.equal((await printed(page)).join("").match(/Cut short/g)?.length, 1);
});

visit("tables have every row and column, their head on each page, and no controls", "sohl#view=armor", async (page) => {
  const names = await texts(page, "main tbody th button"), lastColumn = (await texts(page, "main thead th")).at(-1) ?? "";
  await page.getByRole("link", { name: "Everything" }).click();
  await page.getByRole("heading", { name: "Rules" }).waitFor();
  const pages = await printed(page), all = pages.join("");
  assert.ok(!(await texts(page, "main tbody th button")).includes(names[names.length - 1]), "the screen shows only the first rows");
  for (const word of names.flatMap((name) => name.split(" "))) assert.ok(all.includes(word), word);
  for (const text of pages.slice(0, 2)) assert.match(text, new RegExp(`Name +Weight.*${lastColumn}`));
  assert.match(all, /Passes every check[^]*Rules[^]*Credits/);
  assert.doesNotMatch(all, /Search|Filters|Show the other/);
}, { colorScheme: "dark" });

visit("only what the search and the variant leave gets a card", "tourney#variant=lean", async (page) => {
  await page.getByRole("searchbox").fill("blunt");
  await choose(page, "Print as", "Cards");
  const [text, ...others] = await printed(page);
  assert.deepEqual(others, []);
  assert.match(text, /Mace +Staff/);
  assert.doesNotMatch(text, /Épée|onerror|Helm/);
});

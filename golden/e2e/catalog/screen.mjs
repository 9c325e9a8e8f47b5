// The figures are those of ../../testdata/tourney, worked out from its rules.

import assert from "node:assert/strict";
import { choose, press, shown, texts, visit } from "./browser.mjs";

const phone = { viewport: { width: 360, height: 740 } };

visit("search ignores case and accents, and reaches modes and rules", "tourney", async (page) => {
  const search = page.getByRole("searchbox");
  await search.fill("EPEE");
  assert.deepEqual(await shown(page), ["sword"]);
  await search.fill("blunt swing");
  assert.deepEqual(await shown(page), ["mace"]);
  await search.fill("jouster");
  assert.deepEqual(await shown(page), []);
  assert.match((await texts(page, "main .rule")).join("|"), /^In debt[^|]*Nobody lends[^|]*$/);
  await page.getByRole("link", { name: "Armor" }).click();
  await page.getByRole("link", { name: "1 result in other sections" }).waitFor();
});

visit("amounts sort by size, whatever their units, and dice by their mean", "tourney#view=weapon", async (page) => {
  await press(page, "Price");
  assert.deepEqual(await texts(page, "main tbody .amount"), ["1 d", "2 s", "10 s"]);
  await press(page, "Price");
  assert.deepEqual(await shown(page), ["sword", "mace", "__proto__"]);
  assert.deepEqual(await texts(page, "[aria-sort=descending]"), ["Price"]);
  await press(page, "Filters");
  await choose(page, "Sort by", "Modes: Impact");
  assert.deepEqual(await shown(page), ["sword", "mace", "__proto__"]); // 7, 5.5, 1
  await choose(page, "Order", "Rising");
  assert.deepEqual(await shown(page), ["__proto__", "sword", "mace"]); // 1, 2.5, 5.5
});

visit("filters combine, and those on modes hold for one and the same mode", "tourney#view=weapon", async (page) => {
  await press(page, "Filters");
  await choose(page, "Price from", "2 s");
  await choose(page, "Modes: Aspect", "blunt");
  assert.deepEqual(await shown(page), ["sword", "mace"]);
  await choose(page, "Modes: Impact from", "1d10");
  assert.deepEqual(await shown(page), ["mace"]);
  await press(page, "Clear filters");
  await choose(page, "Noble", "no");
  assert.deepEqual(await shown(page), ["__proto__", "mace"]);
});

visit("the switch marks what a variant changes, adds and removes", "tourney", async (page) => {
  assert.deepEqual(await texts(page, "main :is(ins, del, .badge, .alert)"), []);
  await choose(page, "Variant", "A lean year");
  await page.getByLabel("Show only what it changes").check();
  assert.deepEqual(await shown(page), ["helm", "__proto__", "sword", "staff"]);
  assert.deepEqual(await texts(page, "main tbody .badge"), ["changed", "removed", "changed", "removed", "new"]);
  assert.deepEqual(await texts(page, "[data-id=helm] :is(del, ins)"), ["6", "4"]);
  assert.deepEqual(await texts(page, "[data-id=sword] del"), ["2d6"]);
  assert.deepEqual(await texts(page, "[data-id=purse] .value :is(del, ins)"), ["50 s", "20 s"]);
  assert.deepEqual(await texts(page, "[data-id=squire] .alert"), ["In debt owes 57 d"]);
  assert.deepEqual(await texts(page, "[data-id=squire] .zones :is(del, ins)"), ["6", "4"]);
  await page.reload();
  await page.getByText("Changes 5 records and 1 rule.").waitFor();
  await choose(page, "Variant", "None");
  await page.getByText("Passes every check").waitFor();
});

visit("a body is shaded by the pack's rule, with rigid hatched", "tourney#view=loadout", async (page) => {
  const figures = await page.locator(".body").evaluateAll((bodies) => bodies.map((body) =>
    [...body.querySelectorAll("g")].sort((a, b) => a.getBBox().x - b.getBBox().x).map((g) => ({
      says: `${g.dataset.at} ${g.querySelector("text")?.textContent}${g.querySelector(".stripes") ? " hatched" : ""}`,
      lightness: Number(getComputedStyle(g.children[0]).fill.match(/oklab\(([\d.]+)/)?.[1]),
    }))));
  // The best layer, where a sum would give 5 and 7.
  assert.deepEqual(figures.map((figure) => figure.map((part) => part.says)),
    [["right_arm 3", "head 3 hatched", "left_arm 3"], ["right_arm 1", "head 6 hatched", "left_arm 1"]]);
  const [[, three], [one, six]] = figures;
  assert.ok(one.lightness > three.lightness && three.lightness > six.lightness);
  assert.deepEqual(await texts(page, ".tile"), ["Horse"]);
});

visit("a record opens with its body, or the exact odds of its dice", "tourney", async (page) => {
  assert.equal(await page.getByRole("img", { name: "2 to 12, mean 7" }).count(), 1);
  assert.equal(await page.locator("[data-id=squire] .spark").count(), 2);
  await press(page, "Épée");
  assert.deepEqual((await texts(page, ".odds .exact")).slice(0, 6), ["1/36", "1/18", "1/12", "1/9", "5/36", "1/6"]);
  await press(page, "Close");
  await page.locator("[data-id=helm] button").click();
  assert.deepEqual(await texts(page, "dialog .body text"), ["2", "6"]);
});

visit("it all works by keyboard", "tourney", async (page) => {
  const { keyboard } = page;
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  /** @param {RegExp} name */
  const tabTo = async (name) => {
    for (let presses = 0; presses < 30; presses++) {
      await keyboard.press("Tab");
      if (!name.test(await focused() ?? "")) continue;
      return assert.equal(await page.locator(":focus").evaluate((e) => getComputedStyle(e).outlineStyle), "solid");
    }
    assert.fail(`Tab does not reach ${name}`);
  };
  await tabTo(/^Variant$/);
  await keyboard.press("ArrowDown");
  await page.locator(".banner").waitFor();
  await tabTo(/^Weapon\d/);
  await keyboard.press("Enter");
  await page.locator("[data-section=armor]").waitFor({ state: "detached" });
  await tabTo(/^Price$/);
  await keyboard.press("Enter");
  await keyboard.press("Space");
  assert.deepEqual(await shown(page), ["sword", "mace", "__proto__"]);
  await tabTo(/^Mace$/);
  await keyboard.press("Enter");
  assert.equal(await focused(), "Close");
  await keyboard.press("Escape");
  assert.equal(await focused(), "Mace");
  await keyboard.type("/mace");
  assert.deepEqual(await shown(page), ["mace"]);
});

visit("the pack's text stays text", "tourney", async (page) => {
  assert.equal(await page.title(), "Tourney </title><script>document.title = 'run'</script>");
  await press(page, `</script><img src=x onerror="document.title = 'run'">`);
  assert.deepEqual(await texts(page, "dialog .description"), ["{{.Title}} */ `x` & ../\nA second line."]);
  await page.getByText("Made up for the tests of the <b>HTML</b> catalog.").waitFor();
  await page.getByText("may be. <!-- <script>").waitFor();
  assert.equal(await page.locator("img, script").count(), 2);
});

visit("awkward names are shown as written", "awkward#view=gear", async (page) => {
  assert.deepEqual((await texts(page, "main tbody th")).sort(),
    [" padded ", "'=1+1", "**Bold**", "007", "2-Jan", "=1+1", "Kit", "N/A", "Total", "Épée 矾"]);
  await page.getByText("'Tis _x0041_ <b> & #REF!").waitFor();
});

for (const pack of ["charge", "osr", "sohl", "veil", "tourney", "awkward", "corners"]) {
  visit(`${pack} fits a phone, in each variant`, pack, async (page) => {
    const overflow = () => page.evaluate(() =>
      Math.max(...[...document.querySelectorAll("html, dialog")].map((e) => e.scrollWidth - e.clientWidth)));
    for (const variant of await texts(page, "[aria-label=Variant] option")) {
      await choose(page, "Variant", variant);
      await page.locator(".banner > div > b").getByText(variant, { exact: true }).waitFor({ state: variant === "None" ? "hidden" : "visible" });
      assert.equal(await overflow(), 0, variant);
    }
    for (const button of await page.getByRole("button", { name: /^Filters$/ }).all()) await button.dispatchEvent("click");
    await page.locator("main tbody th button").first().click();
    assert.equal(await overflow(), 0);
    assert.doesNotMatch(await page.locator("#screen").innerText(), /undefined|NaN|\[object/);
  }, phone);
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  visit(`text has a contrast of 4.5 in ${colorScheme}`, "tourney#variant=lean", async (page) => {
    const { ground, faint } = await page.evaluate(() => {
      /** @param {string} color */
      const luminance = (color) => (color.match(/[\d.]+/g) ?? []).slice(0, 3).map((part) => Number(part) / 255)
        .reduce((sum, c, i) => sum + [0.2126, 0.7152, 0.0722][i] * (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4), 0);
      /** @type {(e: Element | null) => string} */
      const behind = (e) => (e && getComputedStyle(e).backgroundColor.replace("rgba(0, 0, 0, 0)", "")) || behind(e?.parentElement ?? document.body);
      const faint = [...document.querySelectorAll("#screen *:not(svg *, .tile *)")].filter((e) => {
        const [low, high] = [getComputedStyle(e).color, behind(e)].map(luminance).sort((a, b) => a - b);
        return e.firstChild instanceof Text && (high + 0.05) / (low + 0.05) < 4.5;
      });
      return { ground: luminance(behind(document.body)), faint: faint.map((e) => e.outerHTML) };
    });
    assert.equal(ground < 0.1, colorScheme === "dark");
    assert.deepEqual(faint, []);
  }, { colorScheme });
}

visit("of 10,000 items only a few are in the page, but all are searched and sorted", "large", async (page) => {
  /** @type {{id: string, name: string, section: string, cells: {size?: number}[]}[]} */
  const rows = JSON.parse(await page.locator("#data").textContent() ?? "").base.rows;
  const weapons = rows.filter((row) => row.section === "weapon");
  assert.ok(rows.length >= 10_000 && await page.locator("*").count() < 5_000);
  await page.getByRole("link", { name: "Weapon" }).click();
  await page.getByRole("button", { name: "Show 500 more" }).click();
  assert.equal((await shown(page)).length, 600);
  await press(page, "Weight");
  await press(page, "Weight");
  const [heaviest] = await shown(page);
  assert.equal(weapons.find((row) => row.id === heaviest)?.cells[0].size, Math.max(...weapons.map((row) => row.cells[0].size ?? 0)));
  const last = weapons[weapons.length - 1];
  await page.getByRole("searchbox").fill(last.name);
  assert.ok((await shown(page)).includes(last.id));
});

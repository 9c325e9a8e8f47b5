// What goes on paper: all that the screen's section, search and filters let through.
// It is laid out only when asked for, off the screen, so that it can be measured.

const cardsPerPage = 9;

/**
 * @param {HTMLElement} paper
 * @param {Edition} edition
 * @param {Shelf[]} shelves
 * @param {Marked<Rule>[]} rules
 */
function printTables(paper, edition, shelves, rules) {
  fill(paper, h("header", {}, h("h1", {}, data.title), h("p", {}, subtitle(edition))),
    shelves.filter((shelf) => shelf.found.length > 0).map(({ section, grid, found }) =>
      h("section", {}, h("h2", {}, section.title), section.role === "loadouts"
        ? found.map((row) => loadout(edition, row))
        : [grid.common(), h("table", { class: "items" }, grid.head((_, title) => title), found.map((row) => grid.body(row)))])),
    rules.length > 0 && h("section", {}, h("h2", {}, "Rules"), ruleGroups(rules)),
    credits());
  const tables = [...paper.querySelectorAll("table")].map((table) => ({ table, zoom: (table.parentElement ?? paper).clientWidth / table.offsetWidth }));
  for (const { table, zoom } of tables) if (zoom < 1) table.style.zoom = String(zoom);
}

/**
 * @param {HTMLElement} paper
 * @param {Edition} edition
 * @param {Marked<Row>[]} rows
 */
function printCards(paper, edition, rows) {
  const cards = rows.filter((row) => row.mark !== "removed").map((row) => card(edition, row.now));
  const pages = Array.from({ length: Math.ceil(cards.length / cardsPerPage) }, (_, i) =>
    h("div", { class: "cards" }, cards.slice(i * cardsPerPage, (i + 1) * cardsPerPage)));
  fill(paper, pages);
  // All are measured before any is changed, so that each size costs one layout.
  const overfull = (/** @type {HTMLElement} */ { children: [, face] }) =>
    face.scrollHeight > face.clientHeight + 1 || face.scrollWidth > face.clientWidth + 1;
  let tight = cards.filter(overfull);
  for (const size of ["7pt", "6pt", "5pt"]) {
    for (const c of tight) c.style.fontSize = size;
    tight = tight.filter(overfull);
  }
  for (const c of tight) fill(c.children[2], h("b", {}, "Cut short: the rest is in the catalog"));
}

/**
 * A card shows the item as it is in play, without the marks of a variant.
 * @param {Edition} edition
 * @param {Row} now
 */
function card(edition, now) {
  const row = { now };
  const drawn = now.picture && edition.body.shapeless.length === 0;
  return h("article", { class: "card", "data-id": now.id },
    h("header", {}, h("h3", {}, now.name), h("span", { class: "kind" }, sectionTitle(now))),
    h("div", {}, facts(row, drawn ? unpictured(row) : columnsOf(row)), nestedList(row), descriptionOf(row),
      drawn && h("div", { class: "covered" }, edition.body.thumbnail(now.picture ?? { title: "" }),
        facts(row, columnsOf(row).filter((c) => columns[c].holds === "coverage")))),
    h("footer", {}, [data.title, ...rulesInForce(edition)].join(" · ")));
}

/** @param {Edition} edition */
function rulesInForce({ variant }) {
  return [...data.inForce ?? [], ...variant?.needs ?? [], ...variant ? [variant.title] : []];
}

/** @param {Edition} edition */
function subtitle(edition) {
  return [`Version ${data.version}`, ...rulesInForce(edition)].join(" · ");
}

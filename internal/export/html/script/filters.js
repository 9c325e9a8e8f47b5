// The panel of filters above a table.

/** A menu of more values than this would be no help. */
const mostChoices = 200;

/**
 * @param {Sieve} sieve
 * @param {Map<number, Cell[]>} cells all of a section's, by column
 * @param {() => void} changed
 */
function filterPanel(sieve, cells, changed) {
  const sortable = [byName, ...cells.keys()].filter((c) => c === byName || columns[c].holds !== "coverage");
  const clear = () => {
    sieve.filters.clear();
    for (const select of filters.querySelectorAll("select")) select.selectedIndex = 0;
    changed();
  };
  const filters = h("div", { class: "menus" }, [...cells].flatMap(([c, all]) =>
    filterMenus(c, all, sieve.filters.get(c) ?? {}, (change) => {
      sieve.set(c, change);
      changed();
    })));
  return h("div", { class: "panel" }, filters, h("div", { class: "menus order" },
    menu("Sort by", sortable.map((c) => (c === byName ? "Name" : fullTitle(c))), sortable.indexOf(sieve.column), (i) => {
      sieve.column = sortable[i];
      changed();
    }),
    menu("Order", ["Rising", "Falling"], Number(sieve.descending), (i) => {
      sieve.descending = i === 1;
      changed();
    }),
    h("button", { onclick: clear }, "Clear filters")));
}

/**
 * Bounds are picked from the values that occur, so nobody has to type a unit.
 * @param {number} c
 * @param {Cell[]} cells
 * @param {Filter} filter
 * @param {(change: Filter) => void} set
 * @returns {HTMLElement[]}
 */
function filterMenus(c, cells, filter, set) {
  if (isAmount(c)) {
    const steps = rungs(cells, [filter.least, filter.most]);
    if (steps.length < 2) return [];
    const choices = ["any", ...steps.map((step) => step.text)];
    /** @param {Reading} [bound] */
    const position = (bound) => 1 + steps.findIndex((step) => bound && step.size === bound.size);
    return [h("div", { class: "range" },
      menu(`${fullTitle(c)} from`, choices, position(filter.least), (i) => set({ least: steps[i - 1] })),
      relabel(menu(`${fullTitle(c)} to`, choices, position(filter.most), (i) => set({ most: steps[i - 1] })), "to"))];
  }
  const texts = new Set(columns[c].holds === "flag" ? ["yes", "no"] : cells.flatMap((cell) => cell.parts ?? cell.text));
  if (filter.is !== undefined) texts.add(filter.is);
  else if (texts.size > mostChoices) return [];
  const choices = [...texts].sort(alphabet.compare);
  return [menu(fullTitle(c), ["any", ...choices], 1 + choices.findIndex((text) => text === filter.is), (i) => set({ is: choices[i - 1] }))];
}

/**
 * Returns the distinct amounts in rising order, thinned out if they are many.
 * @param {Reading[]} amounts
 * @param {(Reading | undefined)[]} chosen these stay, though a variant may have no such amount
 */
function rungs(amounts, chosen) {
  /** @param {Reading[]} some */
  const rising = (some) => [...new Map(some.map((a) => [a.size ?? 0, a]))].sort(([a], [b]) => a - b).map(([, a]) => a);
  const all = rising(amounts);
  const stride = Math.ceil(all.length / mostChoices);
  return rising(all.filter((_, i) => i % stride === 0 || i === all.length - 1).concat(chosen.flatMap((a) => a ?? [])));
}

/**
 * Shortens what a menu's label shows. Its list keeps the full name for screen readers.
 * @param {HTMLLabelElement} label
 * @param {string} text
 */
function relabel(label, text) {
  label.firstChild?.replaceWith(h("span", {}, text));
  return label;
}

// The table of one kind of record.

class Grid {
  /**
   * @param {Edition} edition
   * @param {Section} section
   */
  constructor(edition, section) {
    this.edition = edition;
    const rows = edition.bySection.get(section.key) ?? [];
    const cells = rows.flatMap(({ now, was }) => (was ? [now, was] : [now])).flatMap(family).flatMap((row) => row.cells ?? []);
    /** Every cell, nested ones too, by column. */
    this.cells = new Map([...grouped(cells, (cell) => cell.c)].sort(([a], [b]) => a - b));
    const own = [...this.cells].filter(([c]) => !columns[c].within);
    /** Whether a column would be too wide, or in a wide table too empty, to be worth one. */
    const isAside = (/** @type {[number, Cell[]]} */ [c, all]) => columns[c].holds === "coverage" ||
      all.some((cell) => cell.text.length > longText) || own.length > 8 && !columns[c].group && all.length < rows.length / 5;
    this.columns = own.filter((column) => !isAside(column)).map(([c]) => c);
    this.asides = new Set(own.filter(isAside).map(([c]) => c));
    this.pictured = rows.some((row) => row.now.picture);
  }

  /**
   * The parts of a struct stand under a header for the whole.
   * @param {(c: number, title: string) => Child} label
   */
  head(label) {
    /** @type {(c: number, title: string) => HTMLElement} */
    const header = (c, title) => h("th", { scope: "col", "data-column": c, class: isNumber(c) && "amount", title: columns[c]?.doc }, label(c, title));
    /** @type {{group?: string, span: number}[]} */
    const runs = [{ span: this.pictured ? 2 : 1 }];
    for (const { group } of this.columns.map((c) => columns[c])) {
      if (runs[runs.length - 1].group === group) runs[runs.length - 1].span++;
      else runs.push({ group, span: 1 });
    }
    return h("thead", {},
      runs.length > 1 && h("tr", { class: "groups" }, runs.map(({ group, span }) => h(group ? "th" : "td", { colspan: span }, group))),
      h("tr", {}, header(byName, "Name"), this.pictured && h("th", { scope: "col" }, "Covers"), this.columns.map((c) => header(c, columns[c].title))));
  }

  /**
   * A record's line, and under it what has no column.
   * @param {Marked<Row>} row
   */
  body(row) {
    const { now, was = now, mark } = row;
    const asides = columnsOf(row).filter((c) => this.asides.has(c));
    const under = [descriptionOf(row), facts(row, asides), ...alerts(now.checks), nestedList(row)].filter(Boolean);
    // On a screen the thumbnail says what is covered, unless the variant changed that.
    const onlyCoverage = under.length === 1 && asides.length > 0 && asides.every((c) => columns[c].holds === "coverage");
    const sameCoverage = asides.every((c) => columns[c].holds !== "coverage" || cellOf(now, c)?.text === cellOf(was, c)?.text);
    return h("tbody", { class: `${mark ?? ""}${sameCoverage ? " pictured" : ""}`, "data-id": now.id },
      h("tr", {}, h("th", { scope: "row" }, recordLink(now.id, nameOf(row)), badge(mark)),
        this.pictured && h("td", { class: "covers" }, now.picture && this.edition.body.thumbnail(now.picture)),
        this.columns.map((c) => h("td", { class: isNumber(c) && "amount" }, shownValue(row, c)))),
      under.length > 0 && h("tr", { class: onlyCoverage ? "under holds-coverage" : "under" },
        h("td", { colspan: 1 + Number(this.pictured) + this.columns.length }, h("div", {}, under))));
  }
}

/** @param {number} c */
function isNumber(c) {
  return columns[c]?.holds === "number";
}

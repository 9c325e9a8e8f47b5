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
    /** @type {(all: Cell[]) => boolean} */
    const isCommon = (all) => !rows.some((row) => row.mark) && all.length === rows.length && all.every((cell) => cell.text === all[0].text);
    const wide = own.length > 8;
    /** @type {(column: [number, Cell[]]) => "common" | "aside" | "column"} */
    const placeOf = ([c, all]) => {
      if (columns[c].holds === "coverage" || all.some((cell) => cell.text.length > longText)) return "aside";
      if (wide && !columns[c].group && rows.length > 3 && isCommon(all)) return "common";
      return wide && (all.length < rows.length / 5 || columns[c].holds === "flag") ? "aside" : "column";
    };
    // To keep a table narrow, what is long, rare or only a flag goes under its row, and what all rows share above them.
    const places = grouped(own, placeOf);
    const [inColumns, asides, common] = /** @type {const} */ (["column", "aside", "common"]).map((place) => (places.get(place) ?? []).map(([c]) => c));
    this.columns = inColumns;
    this.asides = new Set(asides);
    this.common = () => common.length > 0 && h("div", { class: "common" }, "All have", facts(rows[0], common));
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
    const runs = [{ span: 1 }];
    for (const { group } of this.columns.map((c) => columns[c])) {
      if (runs[runs.length - 1].group === group) runs[runs.length - 1].span++;
      else runs.push({ group, span: 1 });
    }
    return h("thead", {},
      runs.length > 1 && h("tr", { class: "groups" }, runs.map(({ group, span }) => h(group ? "th" : "td", { colspan: span }, group))),
      h("tr", {}, header(byName, "Name"), this.columns.map((c) => header(c, columns[c].title))));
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
    return h("tbody", { class: [mark, this.pictured && "pictured", sameCoverage && "told"].filter(Boolean).join(" "), "data-id": now.id },
      h("tr", {}, h("th", { scope: "row" }, now.picture && this.edition.body.thumbnail(now.picture), recordLink(now.id, nameOf(row)), badge(mark)),
        this.columns.map((c) => h("td", { class: isNumber(c) && "amount" }, shownValue(row, c)))),
      under.length > 0 && h("tr", { class: onlyCoverage ? "under holds-coverage" : "under" },
        h("td", { colspan: 1 + this.columns.length }, h("div", {}, under))));
  }
}

/** @param {number} c */
function isNumber(c) {
  return columns[c]?.holds === "number";
}

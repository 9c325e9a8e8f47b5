// One section on the screen. However long it is, only a few rows are in the page at first.

const rowsAtOnce = { among: 12, alone: 100, more: 500 };

class Shelf {
  /**
   * @param {Edition} edition
   * @param {Section} section
   * @param {boolean} alone whether it is the only section on the screen
   */
  constructor(edition, section, alone) {
    this.edition = edition;
    this.section = section;
    this.sieve = Sieve.of(section.key);
    this.grid = new Grid(edition, section);
    this.alone = alone;
    /** @type {Marked<Row>[]} */
    this.found = [];
    this.shown = 0;

    this.head = section.role === "loadouts" ? undefined : this.grid.head((c, title) => h("button", { onclick: () => this.sortBy(c) }, title));
    this.list = this.head ? h("table", { class: "items", "aria-label": section.title }) : h("div");
    this.count = h("span", { class: "count" });
    this.panel = h("div", { hidden: true });
    this.toggle = h("button", { "aria-expanded": "false", onclick: () => this.togglePanel() });
    this.more = h("button", { class: "more", onclick: () => this.showMore(rowsAtOnce.more)?.querySelector("button")?.focus() });
    this.element = h("section", { class: "shelf", "data-section": section.key },
      h("header", {}, h("h2", {}, section.title), this.count, this.toggle), prose(section.doc), this.head && this.grid.common(), this.panel,
      this.head ? h("div", { class: alone ? "scroll sheet alone" : "scroll sheet" }, this.list) : this.list, this.more);
  }

  /** @param {Marked<Row>[]} found */
  show(found) {
    const { filters, column, descending } = this.sieve;
    const total = this.edition.bySection.get(this.section.key)?.length ?? 0;
    fill(this.count, found.length < total && [found.length, " of "], total);
    fill(this.toggle, filters.size > 0 ? `Filters (${filters.size})` : "Filters");
    for (const header of this.head?.querySelectorAll("th") ?? []) {
      header.ariaSort = header.dataset.column !== String(column) ? null : descending ? "descending" : "ascending";
    }
    // The head stays where it is, since one of its buttons may have the focus.
    for (const child of [...this.list.children]) if (child !== this.head) child.remove();
    if (this.head && !this.head.parentNode) this.list.append(this.head);
    this.element.hidden = found.length === 0 && filters.size === 0;
    this.found = found;
    this.shown = 0;
    this.showMore(this.alone ? rowsAtOnce.alone : rowsAtOnce.among);
    if (this.alone) this.list.parentElement?.scrollTo({ top: 0 });
  }

  /**
   * Returns the first of the rows that it adds.
   * @param {number} count
   */
  showMore(count) {
    const added = this.found.slice(this.shown, this.shown + count).map((row) => (this.head ? this.grid.body(row) : loadout(this.edition, row)));
    this.list.append(...added);
    this.shown += added.length;
    const left = this.found.length - this.shown;
    this.more.hidden = left === 0;
    fill(this.more, left > rowsAtOnce.more ? ["Show ", rowsAtOnce.more, " more of ", left] : ["Show the other ", left]);
    return added.at(0);
  }

  /** @param {number} column */
  sortBy(column) {
    this.sieve.descending = column === this.sieve.column && !this.sieve.descending;
    this.sieve.column = column;
    this.fillPanel();
    refresh();
  }

  togglePanel() {
    this.panel.hidden = !this.panel.hidden;
    this.toggle.ariaExpanded = String(!this.panel.hidden);
    this.fillPanel();
  }

  fillPanel() {
    fill(this.panel, !this.panel.hidden && filterPanel(this.sieve, this.grid.cells, refresh));
  }
}

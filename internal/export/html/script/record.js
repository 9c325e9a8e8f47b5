// One record in full, in a dialog.

/** @param {string} id */
function openRecord(id) {
  const row = showing.edition.rows.get(id);
  if (!row) return;
  const { now, mark } = row;
  const rolls = new Set(family(now).flatMap((r) => r.cells ?? [])
    .filter((cell) => ["dice", "rolls"].includes(columns[cell.c].holds)).flatMap((cell) => cell.parts ?? cell.text));
  const charts = [...rolls].flatMap((roll) => oddsTable(roll) ?? []);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", {
    "aria-label": now.name,
    onclose: () => dialog.remove(),
    onclick: (event) => event.target === dialog && dialog.close(),
  });
  fill(dialog, h("article", { class: "record" },
    h("header", {},
      h("div", {}, h("p", { class: "kind" }, sectionTitle(now)), h("h3", {}, nameOf(row), badge(mark))),
      h("button", { onclick: () => dialog.close() }, "Close")),
    descriptionOf(row), facts(row, unpictured(row)), checkList(now),
    now.nested?.some((inner) => inner.item) ? entryTable(row) : nestedList(row), protection(showing.edition, row),
    charts.length > 0 && h("section", {}, h("h4", {}, "Odds"), h("div", { class: "charts" }, charts))));
  document.body.appendChild(dialog).showModal();
}

/** @param {Row} row */
function sectionTitle(row) {
  return data.sections?.find((section) => section.key === row.section)?.title;
}

/** @param {Marked<Row>} row */
function unpictured(row) {
  return columnsOf(row).filter((c) => columns[c].holds !== "coverage");
}

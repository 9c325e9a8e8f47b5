// One record in full: a loadout in its section, anything else in a dialog.

/** @param {string} id */
function openRecord(id) {
  const row = showing.edition.rows.get(id);
  if (!row) return;
  const { now, mark } = row;
  const rolls = new Set(family(now).flatMap((r) => r.cells ?? []).filter((cell) => columns[cell.c].holds === "dice").map((cell) => cell.text));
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
    descriptionOf(row), alerts(now.checks), facts(row, unpictured(row)), nestedList(row), protection(showing.edition, row),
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

/**
 * @param {Edition} edition
 * @param {Marked<Row>} row
 */
function loadout(edition, row) {
  const entries = nestedList(row, (c) => family(row.now).concat(row.was ? family(row.was) : []).some((r) => isTelling(cellOf(r, c))));
  return h("article", { class: `record loadout ${row.mark ?? ""}`, "data-id": row.now.id },
    h("header", {}, h("h3", {}, nameOf(row), badge(row.mark))), descriptionOf(row), facts(row, unpictured(row)), checkList(row.now),
    h("div", { class: "halves" }, entries && h("section", {}, h("h4", {}, "Gear"), entries), protection(edition, row)));
}

/**
 * A figure that is zero for all of a loadout's entries is only clutter.
 * @param {Cell | undefined} cell
 */
function isTelling(cell) {
  return cell !== undefined && (!isAmount(cell.c) || cell.size !== undefined);
}

/** @param {Row} row */
function checkList(row) {
  const fired = family(row).flatMap((r) => (r.checks ?? []).filter((check) => check.severity)
    .map((check) => (r === row ? check : { ...check, title: `${check.title} (${r.name})` })));
  const passed = (row.checks ?? []).filter((check) => !check.severity);
  return [...alerts(fired), passed.length > 0 && h("details", { class: "passed" },
    h("summary", {}, fired.length > 0 ? `Passes ${plural(passed.length, "other check")}` : `Passes every check (${passed.length})`),
    h("dl", {}, passed.map((check) => h("div", {}, h("dt", {}, check.title), h("dd", {}, prose(check.doc))))))];
}

// The pieces that tables, records and cards are all made of.

/**
 * Shows a text and, if the variant changed it, what it was.
 * @param {string | undefined} was
 * @param {string | undefined} now
 * @param {Child} [shown] how the text looks now, if it is more than that
 * @returns {Piece[]}
 */
function revised(was, now, shown = now) {
  if (was === now) return [shown].flat();
  return [was !== undefined && h("del", {}, was), " ", h("ins", {}, now === undefined ? "–" : shown)];
}

/**
 * @param {Marked<Row>} row
 * @param {number} c
 */
function shownValue({ now, was = now }, c) {
  const cell = cellOf(now, c), old = cellOf(was, c);
  const absent = columns[c].holds === "flag" && cell?.text !== old?.text ? "no" : undefined;
  /** @type {Child} */
  let shown = cell?.text ?? absent;
  if (cell?.link) shown = recordLink(cell.link, cell.text);
  else if (cell && columns[c].holds === "dice") shown = h("span", { class: "roll" }, cell.text, sparkline(cell.text));
  return revised(old?.text ?? absent, cell?.text ?? absent, shown);
}

/**
 * A name that opens its record, or the record around it.
 * @param {string} path
 * @param {Child} name
 */
function recordLink(path, name) {
  return h("button", { class: "name", onclick: () => openRecord(path.split(".")[0]) }, name);
}

/** @param {Marked<Row>} row */
function nameOf({ now, was = now }) {
  return revised(was.name, now.name);
}

/** @param {Marked<Row>} row */
function descriptionOf({ now, was = now }) {
  return (now.description || was.description) && h("p", { class: "description" }, revised(was.description, now.description));
}

/** @param {Mark | undefined} mark */
function badge(mark) {
  return mark && h("span", { class: `badge ${mark}` }, mark);
}

/**
 * Some of a row's cells as a run of labelled values.
 * @param {Marked<Row>} row
 * @param {number[]} which
 */
function facts(row, which) {
  return which.length > 0 && h("dl", { class: "facts" }, which.map((c) => {
    const { group, title, doc, holds } = columns[c];
    const long = (cellOf(row.now, c)?.text.length ?? 0) > longText;
    return h("div", { class: `holds-${holds}${long ? " long" : ""}` },
      h("dt", { title: doc }, group ? `${group}: ${title.toLowerCase()}` : title), h("dd", {}, shownValue(row, c)));
  }));
}

/** A text longer than this gets a line of its own. */
const longText = 36;

/**
 * The records inside a row, such as a weapon's strike modes or a loadout's entries.
 * @param {Marked<Row>} row
 * @param {(c: number) => boolean} [telling] whether a column is worth its room
 * @returns {HTMLElement | false}
 */
function nestedList(row, telling = () => true) {
  const inner = nestedIn(row);
  return inner.length > 0 && h("ul", { class: "nested" }, inner.map((one) => {
    const { item, kind, checks } = one.now;
    const all = columnsOf(one);
    const [state, count] = ["state", "count"].map((holds) => all.find((c) => columns[c].holds === holds));
    const many = count !== undefined && [one.now, one.was].some((r) => (cellOf(r, count)?.size ?? 1) > 1);
    return h("li", { class: one.mark },
      h("div", { class: "line" },
        h("div", { class: "what" },
          state !== undefined && h("span", { class: "state" }, shownValue(one, state)),
          many && [...shownValue(one, count), " × "],
          item ? recordLink(item, nameOf(one)) : h("b", {}, nameOf(one)),
          kind && kind !== one.now.name.toLowerCase() && h("span", { class: "kind" }, kind),
          one.mark !== "changed" && badge(one.mark)),
        facts(one, all.filter((c) => c !== state && c !== count && telling(c)))),
      descriptionOf(one), alerts(checks), nestedList(one, telling));
  }));
}

/**
 * What the checks that fire have to say.
 * @param {Verdict[]} checks
 */
function alerts(checks = []) {
  return checks.filter((check) => check.severity).map((check) =>
    h("p", { class: `alert ${check.severity}`, title: check.doc }, h("b", {}, check.title), " ", check.message));
}

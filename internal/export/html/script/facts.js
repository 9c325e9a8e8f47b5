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
  if (cell?.links || cell?.parts) shown = listed(cell);
  else if (cell && columns[c].holds === "dice") shown = charted(cell.text);
  return revised(old?.text ?? absent, cell?.text ?? absent, shown);
}

/**
 * A list whose parts have commas of their own gets a line for each.
 * @param {Cell} cell
 */
function listed({ c, text, parts = [text], links = [] }) {
  const shown = parts.map((part, i) => {
    if (columns[c].holds === "rolls") return charted(part);
    return links.length === parts.length ? recordLink(links[i], part) : part;
  });
  if (parts.some((part) => part.includes(","))) return shown.map((part) => h("span", { class: "part" }, part));
  return shown.flatMap((part, i) => (i > 0 ? [", ", part] : [part]));
}

/**
 * A name that opens its record, or the record around it. A template has nothing to open.
 * @param {string} path
 * @param {Child} name
 */
function recordLink(path, name) {
  const [id] = path.split(".");
  return showing.edition.rows.has(id) ? h("button", { class: "name", onclick: () => openRecord(id) }, name) : h("span", {}, name);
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

/** A text longer than this gets a line of its own. */
const longText = 36;

/**
 * Some of a row's cells as a run of labelled values, with the parts of a struct under one label.
 * @param {Marked<Row>} row
 * @param {number[]} which
 */
function facts(row, which) {
  return which.length > 0 && h("dl", { class: "facts" }, [...grouped(which, (c) => columns[c].group ?? c).values()].map((cs) => {
    const { group, title, doc, holds } = columns[cs[0]];
    const length = cs.reduce((sum, c) => sum + (cellOf(row.now, c)?.text.length ?? 0), 0);
    const size = length > longText ? "long" : group || length + title.length > 14 ? "wide" : "";
    return h("div", { class: `holds-${holds} ${size}` }, h("dt", { title: doc }, group ?? title),
      h("dd", {}, group
        ? cs.map((c) => h("span", { class: "member" }, h("small", {}, columns[c].title), " ", shownValue(row, c), " "))
        : shownValue(row, cs[0])));
  }));
}

/**
 * The records inside a row, such as a weapon's strike modes.
 * @param {Marked<Row>} row
 * @returns {HTMLElement | false}
 */
function nestedList(row) {
  const inner = nestedIn(row);
  return inner.length > 0 && h("ul", { class: "nested" }, inner.map((one) => {
    const { name, kind, checks } = one.now;
    return h("li", { class: one.mark },
      h("div", { class: "line" },
        h("div", { class: "what" }, h("b", {}, nameOf(one)), " ",
          kind !== name.toLowerCase() && h("span", { class: "kind" }, kind), one.mark !== "changed" && badge(one.mark)),
        facts(one, columnsOf(one))),
      descriptionOf(one), alerts(checks), nestedList(one));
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

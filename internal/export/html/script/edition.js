// The catalog as one position of the variant switch has it.

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const columns = data.columns ?? [];
const roles = ["items", "loadouts", "records"];
const alphabet = new Intl.Collator("en", { numeric: true });

/** @typedef {"changed" | "new" | "removed"} Mark */

/**
 * A row or a rule, with what the variant did to it. Only one that is changed has `was`.
 * @template T
 * @typedef {{now: T, was?: T, mark?: Mark}} Marked
 */

class Edition {
  /** @param {Variant} [variant] */
  constructor(variant) {
    this.variant = variant;
    const rows = overlay(data.base.rows, variant?.rows, variant?.removedRows);
    if (variant) rows.sort((a, b) => alphabet.compare(a.now.name.trim(), b.now.name.trim()));
    this.rows = new Map(rows.map((row) => [row.now.id, row]));
    this.bySection = grouped(rows, (row) => row.now.section);
    this.rules = overlay(data.base.rules, variant?.rules, variant?.removedRules);
    this.body = new Body(variant?.body ?? data.base.body ?? []);
    this.sections = (data.sections ?? []).filter((section) => this.bySection.has(section.key))
      .sort((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role));

    /** The protection that gets the darkest shade in each section, so that its pictures compare. */
    this.strongest = new Map([...this.bySection].map(([key, all]) =>
      [key, all.reduce((most, row) => Math.max(most, strongestIn(row.now), strongestIn(row.was)), 0)]));
  }
}

/** @param {Row | undefined} row */
function strongestIn(row) {
  return Math.max(0, ...(row?.picture?.zones ?? []).flatMap((zone) => zone.values ?? []).map((v) => v.size ?? 0));
}

/**
 * @template {{id: string}} T
 * @param {T[]} base
 * @param {T[]} changed
 * @param {string[]} removed
 * @returns {Marked<T>[]}
 */
function overlay(base = [], changed = [], removed = []) {
  /** @type {Map<string, Marked<T>>} */
  const all = new Map(base.map((now) => [now.id, { now }]));
  for (const now of changed) {
    const was = all.get(now.id)?.now;
    all.set(now.id, { now, was, mark: was ? "changed" : "new" });
  }
  for (const id of removed) {
    const gone = all.get(id);
    if (gone) gone.mark = "removed";
  }
  return [...all.values()];
}

/**
 * Returns the records inside a row, each with what the variant did to it.
 * @param {Marked<Row>} row
 * @returns {Marked<Row>[]}
 */
function nestedIn({ now, was }) {
  const after = now.nested ?? [];
  if (!was) return after.map((inner) => ({ now: inner }));
  const before = new Map(was.nested?.map((inner) => [inner.id, inner]));
  /** @type {Marked<Row>[]} */
  const kept = after.map((inner) => {
    const old = before.get(inner.id);
    before.delete(inner.id);
    if (!old) return { now: inner, mark: "new" };
    return JSON.stringify(old) === JSON.stringify(inner) ? { now: inner } : { now: inner, was: old, mark: "changed" };
  });
  return kept.concat([...before.values()].map((inner) => ({ now: inner, mark: "removed" })));
}

/**
 * Returns a row and all that is inside it.
 * @param {Row} row
 * @returns {Row[]}
 */
function family(row) {
  return row.nested ? [row, ...row.nested.flatMap(family)] : [row];
}

/**
 * @param {Row | undefined} row
 * @param {number} column
 */
function cellOf(row, column) {
  return row?.cells?.find((cell) => cell.c === column);
}

/**
 * Returns the columns that a row fills, or did before the variant.
 * @param {Marked<Row>} row
 */
function columnsOf({ now, was }) {
  const own = (now.cells ?? []).map((cell) => cell.c);
  return was?.cells ? [...new Set(own.concat(was.cells.map((cell) => cell.c)))].sort((a, b) => a - b) : own;
}

/** @param {number} c */
function fullTitle(c) {
  const { within, group, title } = columns[c];
  return [within, group, title].filter(Boolean).join(": ");
}

/** @param {number} c */
function isAmount(c) {
  return ["number", "dice", "count"].includes(columns[c].holds);
}

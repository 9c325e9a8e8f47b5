// Searching, filtering and sorting.

/** What the reader asks for. It outlasts a change of section or variant. */
const wanted = {
  /** @type {string[]} */
  words: [],
  onlyChanges: false,
  /** @type {Map<string, Sieve>} */
  sieves: new Map(),
};

/** Stands for the name where a column's index is expected. */
const byName = -1;

/** @typedef {{is?: string, least?: Reading, most?: Reading}} Filter */

/** The filters and the order of one section. */
class Sieve {
  /** @type {Map<number, Filter>} */
  filters = new Map();
  column = byName;
  descending = false;

  /** @param {string} section */
  static of(section) {
    const sieve = wanted.sieves.get(section) ?? new Sieve();
    wanted.sieves.set(section, sieve);
    return sieve;
  }

  /**
   * @param {number} column
   * @param {Filter} change
   */
  set(column, change) {
    const filter = { ...this.filters.get(column), ...change };
    if (Object.values(filter).some((part) => part !== undefined)) this.filters.set(column, filter);
    else this.filters.delete(column);
  }

  /** @param {Marked<Row>[]} rows in the order of their names */
  sift(rows) {
    const found = rows.filter((row) => isWanted(row, rowText) && this.passes(row.now));
    if (this.column === byName) return this.descending ? found.reverse() : found;
    const sign = this.descending ? -1 : 1;
    /** @type {(a: Cell, b: Cell) => number} */
    const compare = isAmount(this.column)
      ? (a, b) => sign * ((a.size ?? 0) - (b.size ?? 0))
      : (a, b) => sign * alphabet.compare(a.text, b.text);
    // A record goes by the first of its nested values in that order, and last if it has none.
    return found
      .map((row) => ({ row, key: family(row.now).flatMap((r) => cellOf(r, this.column) ?? []).sort(compare).at(0) }))
      .sort((a, b) => (a.key && b.key ? compare(a.key, b.key) : Number(!a.key) - Number(!b.key)))
      .map(({ row }) => row);
  }

  /**
   * The filters on one list of nested records must all hold for the same record.
   * @param {Row} row
   */
  passes(row) {
    if (this.filters.size === 0) return true;
    return [...grouped(this.filters, ([c]) => columns[c].within)].every(([within, filters]) =>
      (within ? family(row).slice(1) : [row]).some((r) => filters.every(([c, filter]) => holds(filter, r, c))));
  }
}

/**
 * @param {Filter} filter
 * @param {Row} row
 * @param {number} c
 */
function holds({ is, least, most }, row, c) {
  const cell = cellOf(row, c);
  if (!cell) return is === "no" && columns[c].holds === "flag";
  if (is !== undefined) return cell.parts ? cell.parts.includes(is) : cell.text === is;
  const size = cell.size ?? 0;
  return (!least || size >= (least.size ?? 0)) && (!most || size <= (most.size ?? 0));
}

/** @type {WeakMap<object, string>} */
const searchable = new WeakMap();

/**
 * @template {object} T
 * @param {Marked<T>} thing
 * @param {(thing: T) => (string | undefined)[]} textsOf
 */
function isWanted({ now, mark }, textsOf) {
  if (wanted.onlyChanges && !mark) return false;
  if (wanted.words.length === 0) return true;
  const text = searchable.get(now) ?? folded(textsOf(now).join("\n"));
  searchable.set(now, text);
  return wanted.words.every((word) => text.includes(word));
}

/**
 * A flag is found by its title, since its text is only "yes".
 * @param {Row} row
 */
function rowText(row) {
  return family(row).flatMap((r) => [
    r.name, r.description, r.section, r.kind,
    ...(r.cells ?? []).map((cell) => (columns[cell.c].holds === "flag" ? columns[cell.c].title : cell.text)),
  ]);
}

/**
 * Drops case and accents, so that "epee" finds "Épée".
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("_", " ").toLowerCase();
}

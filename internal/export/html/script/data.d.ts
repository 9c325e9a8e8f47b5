// The JSON in the page, as data.go writes it. Empty lists, empty texts and zeros are left out.

interface Data {
  title: string;
  version: string;
  license?: string;
  credits?: string[];
  /** The titles of the variants that are part of the base. */
  inForce?: string[];
  sections?: Section[];
  /** Of every table, in every variant. */
  columns?: Column[];
  base: Contents;
  variants?: Variant[];
  /** By the text of the dice. */
  odds: Record<string, Odds>;
}

/** A kind of record. */
interface Section {
  key: string;
  title: string;
  doc?: string;
  role: "items" | "loadouts" | "records";
}

interface Column {
  title: string;
  /** The struct that it is a part of. */
  group?: string;
  /** The field that holds its records, if they are nested. */
  within?: string;
  doc?: string;
  /** "coverage" is a list of locations that a picture also shows; "count" is an entry's. */
  holds: "text" | "flag" | "number" | "dice" | "rolls" | "list" | "coverage" | "count";
}

interface Contents {
  rows?: Row[];
  rules?: Rule[];
  body?: Place[];
}

/** Holds the rows and rules that it adds or changes, and the body if it changes that. */
interface Variant extends Contents {
  id: string;
  title: string;
  doc?: string;
  /** The titles of the variants that it brings along. */
  needs?: string[];
  removedRows?: string[];
  removedRules?: string[];
}

interface Row {
  /** The record's path. */
  id: string;
  /** Only at the top level. */
  section?: string;
  /** Only of a nested record. */
  kind?: string;
  name: string;
  description?: string;
  /** The id of an entry's item. */
  item?: string;
  cells?: Cell[];
  nested?: Row[];
  /** Those that fire and, for a loadout, those that it and its entries pass. */
  checks?: Verdict[];
  picture?: Picture;
}

interface Reading {
  text: string;
  /** A number in base units, or the mean of a roll. */
  size?: number;
}

interface Cell extends Reading {
  /** Its index in Data.columns. */
  c: number;
  /** The elements of a list. */
  parts?: string[];
  /** The path of the record that it refers to, or that each of its parts does. */
  links?: string[];
}

interface Verdict {
  title: string;
  doc?: string;
  /** Only if the check fires. */
  severity?: "error" | "warning";
  message?: string;
}

interface Rule {
  id: string;
  /** The type that it belongs to. */
  on?: string;
  title: string;
  doc?: string;
  /** Of a constant. */
  value?: string;
  dice?: boolean;
  formula: string[];
  /** Only of a check, like its message as written. */
  severity?: "error" | "warning";
  message?: string;
  /** What a check of the whole pack says, if it fires. */
  fired?: string;
}

/** A location. */
interface Place {
  id: string;
  name: string;
  shape?: string;
  /** The shape is that of its mirror, to be reflected in x = 0. */
  flipped?: boolean;
}

interface Picture {
  title: string;
  /** The title of each of a zone's values. */
  aspects?: string[];
  zones?: Zone[];
}

/** The locations that are protected alike. */
interface Zone {
  at: string[];
  cover?: "flexible" | "rigid";
  values?: Reading[];
}

interface Odds {
  mean: string;
  lowest: string;
  highest: string;
  bars?: { results: string; chance: number; exact?: string }[];
}

// The frame of the page. The address's fragment holds the section and the variant, so both can be bookmarked.

const variants = data.variants ?? [];
/** No kind's word has a hyphen, so these cannot clash with one. */
const everything = "", rulesView = "the-rules";

const showing = {
  edition: new Edition(),
  view: everything,
  /** @type {Shelf[]} */
  shelves: [],
  /** @type {Marked<Rule>[]} */
  rules: [],
  cards: false,
};

const searchBox = h("input", { type: "search", placeholder: "Search", "aria-label": "Search", "aria-keyshortcuts": "/", oninput: search });
const variantMenu = menu("Variant", ["None", ...variants.map((v) => v.title)], 0, (i) => {
  location.hash = addressOf(showing.view, variants[i - 1]);
});
const nav = h("nav", { "aria-label": "Sections" });
const banner = h("aside", { class: "banner" });
const sections = h("div");
const ruleList = h("section", { class: "shelf", "data-section": rulesView });
const tally = h("p", { role: "status" });
const main = h("main", { tabindex: -1 }, banner, tally, sections, ruleList, credits());
const paper = h("div", { id: "paper" });

/**
 * @param {string} view
 * @param {Variant | undefined} variant
 */
function addressOf(view, variant) {
  return `#${new URLSearchParams({ ...(view && { view }), ...(variant && { variant: variant.id }) })}`;
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const variant = variants.find((v) => v.id === address.get("variant"));
  if (variant !== showing.edition.variant || nav.childElementCount === 0) switchTo(variant);
  const { edition } = showing;
  const view = [rulesView, ...edition.sections.map((section) => section.key)].find((key) => key === address.get("view")) ?? everything;
  if (view !== showing.view) scrollTo(0, 0);
  showing.view = view;
  showing.shelves = edition.sections.filter((s) => view === everything || s.key === view).map((s) => new Shelf(edition, s, view !== everything));
  fill(sections, showing.shelves.map((shelf) => shelf.element));
  refresh();
  // Not scrollIntoView, which would also move the point from which Tab goes on.
  const current = nav.querySelector("[aria-current]");
  if (current instanceof HTMLElement) nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;
}

/** @param {Variant | undefined} variant */
function switchTo(variant) {
  const edition = variant === showing.edition.variant ? showing.edition : new Edition(variant);
  showing.edition = edition;
  wanted.onlyChanges &&= variant !== undefined;
  for (const select of variantMenu.querySelectorAll("select")) select.selectedIndex = variant ? 1 + variants.indexOf(variant) : 0;
  const views = [{ key: everything, title: "Everything" }, ...edition.sections, ...edition.rules.length > 0 ? [{ key: rulesView, title: "Rules" }] : []];
  fill(nav, views.map(({ key, title }) => h("a", { href: addressOf(key, variant), "data-view": key }, title, h("span", { class: "count" }))));
  banner.hidden = !variant;
  if (!variant) return;
  const only = h("input", { type: "checkbox", checked: wanted.onlyChanges, onchange: () => {
    wanted.onlyChanges = only.checked;
    refresh();
  } });
  const records = [...edition.rows.values()].filter((row) => row.mark).length, rules = edition.rules.filter((rule) => rule.mark).length;
  const changes = [records > 0 && plural(records, "record"), rules > 0 && plural(rules, "rule")].filter(Boolean).join(" and ");
  fill(banner,
    h("div", {}, h("b", {}, variant.title), prose(variant.doc),
      h("p", {}, `Changes ${changes || "nothing that is shown here"}.`, variant.needs && ` Includes: ${variant.needs.join("; ")}.`)),
    h("label", {}, only, "Show only what it changes"));
}

/** Brings the lists and their counts up to date with the search and the filters. */
function refresh() {
  const { edition, view, shelves } = showing;
  const found = new Map(edition.sections.map(({ key }) => [key, Sieve.of(key).sift(edition.bySection.get(key) ?? [])]));
  for (const shelf of shelves) shelf.show(found.get(shelf.section.key) ?? []);
  const rules = wantedRules(edition);
  showing.rules = view === everything || view === rulesView ? rules : [];
  ruleList.hidden = showing.rules.length === 0;
  fill(ruleList, h("header", {}, h("h2", {}, "Rules"), h("span", { class: "count" }, rules.length)), ruleGroups(showing.rules));

  /** @type {Map<string | undefined, (Marked<Row> | Marked<Rule>)[]>} */
  const lists = new Map(found);
  lists.set(rulesView, rules).set(everything, [...lists.values()].flat());
  for (const link of nav.querySelectorAll("a")) {
    const list = lists.get(link.dataset.view) ?? [];
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
    link.classList.toggle("touched", list.some((one) => one.mark));
    fill(link.children[0], list.length);
  }
  const here = lists.get(view)?.length ?? 0, elsewhere = (lists.get(everything)?.length ?? 0) - here;
  tally.className = here === 0 ? "empty" : "unseen";
  fill(tally, here === 0 ? "Nothing found here. " : `${plural(here, "result")}.`,
    here === 0 && elsewhere > 0 && h("a", { href: addressOf(everything, edition.variant) }, `${plural(elsewhere, "result")} in other sections`));
}

function search() {
  wanted.words = folded(searchBox.value).split(/\s+/).filter(Boolean);
  refresh();
}

/** Cards are of items, unless some other kind is all that is on the screen. */
function layOutPaper() {
  const { edition, shelves, rules, cards } = showing;
  const rows = shelves.filter(({ section }) => section.role === "items" || section.role === "records" && shelves.length === 1).flatMap((shelf) => shelf.found);
  if (cards && rows.length > 0) printCards(paper, edition, rows);
  else printTables(paper, edition, shelves, rules);
}

document.body.append(h("div", { id: "screen" },
  h("button", { class: "skip", onclick: () => main.focus() }, "Skip to the catalog"),
  h("header", { class: "masthead" },
    h("div", {}, h("h1", {}, data.title), h("p", {}, subtitle(showing.edition))),
    h("div", { class: "controls" }, searchBox, variants.length > 0 && variantMenu,
      menu("Print as", ["Tables", "Cards"], 0, (i) => { showing.cards = i === 1; }),
      h("button", { onclick: () => print() }, "Print"))),
  nav, main), paper);

addEventListener("hashchange", followAddress);
addEventListener("beforeprint", layOutPaper);
addEventListener("afterprint", () => fill(paper));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === searchBox || document.querySelector("dialog")) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
});
followAddress();

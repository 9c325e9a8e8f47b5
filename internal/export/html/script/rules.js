// The rules with their documentation, and the credits.

/** @param {Edition} edition */
function wantedRules(edition) {
  return edition.rules.filter((rule) => isWanted(rule, (r) => [r.title, r.on, r.doc, r.value, r.message, r.id]));
}

/** @param {Marked<Rule>[]} rules */
function ruleGroups(rules) {
  const groups = [...grouped(rules, (rule) => rule.now.on ?? "")].sort(([a], [b]) => alphabet.compare(a, b));
  return groups.flatMap(([on, group]) => [h("h3", {}, on || "General"), h("div", { class: "rules" }, group.map(ruleEntry))]);
}

/** @param {Marked<Rule>} rule */
function ruleEntry({ now, was = now, mark }) {
  /** @param {Rule} r */
  const formula = (r) => (r.severity ? `when ${r.formula.join("\n")}\n${r.severity}: ${r.message}` : `${r.id} = ${r.formula.join("\n")}`);
  const value = now.dice && now.value ? charted(now.value) : now.value;
  return h("article", { class: `rule ${mark ?? ""}`, "data-id": now.id },
    h("div", {}, h("h4", {}, now.title, now.severity && h("span", { class: "kind" }, "check"), badge(mark)),
      now.value !== undefined && h("p", { class: "value" }, revised(was.value, now.value, value))),
    h("div", {}, prose(now.doc),
      now.fired && alerts([{ title: now.title, severity: now.severity, message: now.fired }]),
      h("details", { open: formula(was) !== formula(now) && now.value === undefined || !now.doc && now.value === undefined },
        h("summary", {}, "Formula"), h("pre", {}, revised(formula(was), formula(now))))));
}

function credits() {
  return h("footer", { id: "credits" }, h("h2", {}, "Credits"),
    data.credits?.map((credit) => h("p", {}, credit)),
    h("p", {}, `${data.title}, version ${data.version}. `, data.license && `License: ${data.license}. `, "Compiled with gearc."));
}

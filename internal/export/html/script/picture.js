// A record's protection: the body for each aspect, a key, and the same in figures.

/**
 * @param {Edition} edition
 * @param {Row} row
 */
function bodies({ body, strongest }, { picture, section }) {
  if (!picture) return [];
  const most = strongest.get(section) ?? 0, zones = zonesByPlace(picture);
  return [
    body.outlines.length > 0 && h("div", { class: "bodies" }, (picture.aspects ?? [""]).map((aspect, i) =>
      h("figure", {}, body.figure(zones, i, most), h("figcaption", {}, aspect)))),
    body.shapeless.length > 0 && body.grid(picture, most),
    body.shapeless.length > 0 && picture.aspects && picture.aspects.length > 1 &&
      h("p", { class: "key" }, `From left to right: ${picture.aspects.join(", ")}`),
  ];
}

/**
 * @param {Edition} edition
 * @param {Marked<Row>} row
 */
function protection(edition, { now, was }) {
  const picture = now.picture;
  if (!picture) return undefined;
  const covers = new Set(picture.zones?.map((zone) => zone.cover));
  /** @type {(look: string, text: string) => HTMLElement} */
  const swatch = (look, text) => h("span", {}, h("i", { class: look }), text);
  return h("section", { class: "protection" }, h("h4", {}, picture.title), h("div", { class: "halves" }, h("div", {}, bodies(edition, now),
    h("p", { class: "key" },
      picture.aspects && h("span", {}, "less", h("i", { class: "ramp" }), "more"),
      (covers.has("flexible") || covers.has("rigid")) && [swatch("shaded flexible", "flexible"), swatch("shaded rigid", "rigid")],
      swatch("bare", "bare"))),
    zoneTable(edition.body, picture, was && (was.picture ?? { title: "" }))));
}

/**
 * Has a line for each set of locations that are alike now, and were alike before the variant.
 * @param {Body} body
 * @param {Picture} picture
 * @param {Picture} [before]
 */
function zoneTable(body, picture, before = picture) {
  const now = zonesByPlace(picture), was = zonesByPlace(before), aspects = picture.aspects ?? [];
  const ids = body.places.map((place) => place.id).filter((id) => now.has(id) || was.has(id));
  if (ids.length === 0) return undefined;
  const tellsCover = ids.some((id) => now.get(id)?.cover ?? was.get(id)?.cover);
  const lines = grouped(ids, (id) => JSON.stringify([now.get(id)?.at[0], was.get(id)?.at[0]]));
  return h("div", { class: "scroll" }, h("table", { class: "zones" },
    h("thead", {}, h("tr", {}, h("th", {}, "Where"), tellsCover && h("th", {}, "Cover"), aspects.map((a) => h("th", { class: "amount" }, a)))),
    h("tbody", {}, [...lines.values()].map((at) => {
      const zone = now.get(at[0]), old = was.get(at[0]);
      return h("tr", {}, h("th", { scope: "row" }, body.list({ at })),
        tellsCover && h("td", {}, revised(old?.cover, zone?.cover)),
        aspects.map((_, i) => h("td", { class: "amount" }, revised(old?.values?.[i]?.text, zone?.values?.[i].text))));
    }))));
}

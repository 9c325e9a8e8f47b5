// Reads the bundle of golden/testdata/smithy by the types that gearc exports.
import type { Aspect, Bundle, Entry, Item, StrikeMode } from "./smithy.js";

function reach(mode: StrikeMode): number {
  return mode.kind === "missile" ? mode.range : 0;
}

export function summary(item: Item): string {
  switch (item.kind) {
    case "weapon":
      return `${item.mark ?? "unmarked"}, ${Math.max(...item.modes.map(reach))} ft`;
    case "armor":
      return `${item.ap.edged - item.dented.edged} lost of ${item.layers} layers`;
    default:
      return item satisfies never;
  }
}

export function worth(bundle: Bundle, entries: Entry[]): number {
  const each = (entry: Entry) => (bundle.items[entry.item]?.price ?? 0) + worth(bundle, entry.contents);
  return entries.reduce((sum, entry) => sum + entry.count * each(entry), -bundle.rules.discount.value);
}

export function mistakes(bundle: Bundle, item: Item, mode: StrikeMode): unknown[] {
  // @ts-expect-error: the pack has no such aspect
  const aspect: Aspect = "holy";
  return [
    aspect,
    // @ts-expect-error: only a weapon has modes
    item.modes,
    // @ts-expect-error: a mode need not have an impact
    mode.impact.length,
    // @ts-expect-error: the rule is in a variant that was not chosen
    item.dues,
    // @ts-expect-error: the program is opaque
    bundle.program.records.length,
  ];
}

// Says where a check stops, for a cell that was caught in some places and not in others.
import { counted, thousands } from "../base/text.js";
import type { DefectMaker } from "../plan/defect-maker.js";
import { groupingsOf } from "../plan/groupings/groupings.js";
import { withGateField } from "../plan/shown-fields.js";
import { blindRegions } from "../results/regions/regions.js";
import { marksOnlyOf, turnOf } from "./boundary.js";
import type { JudgedCell, JudgedTry } from "./judge.js";
import { namedUpTo } from "./named.js";

const mostNamed = 3;

function recordWords({ defect }: JudgedTry, inDocuments: boolean): string {
  if (inDocuments || defect.row === undefined) return defect.file;
  return `record ${thousands(defect.row)}`;
}

/** Too few defects for the search of regions may still have something plain in common. */
function plainly(judged: JudgedCell, sites: number, inDocuments: boolean): string {
  const { tries, hits, misses } = judged;
  const caught = `caught ${hits.length} of ${tries.length}`;
  const only = (these: readonly JudgedTry[]): string | undefined => {
    const index = these.length === 1 && tries.length > 3 ? these[0]?.spot.index : undefined;
    if (index === 0) return "the first record";
    return index === sites - 1 ? "the last record" : undefined;
  };
  if (only(misses)) return `${caught}, all but the one in ${only(misses)}`;
  if (only(hits)) return `${caught}, only the one in ${only(hits)}`;
  const [before, after] = turnOf(judged) ?? [];
  if (before && after?.spot.index === before.spot.index + 1) {
    const counts = [`${hits.length} of ${tries.length - misses.length}`, `0 of ${misses.length}`];
    const [head, tail] = before.outcome === "miss" ? counts.toReversed() : counts;
    return `caught ${head} up to ${recordWords(before, inDocuments)}, and ${tail} after`;
  }
  const [mark] = misses.length > 1 ? marksOnlyOf(misses, hits) : [];
  if (mark) return `${caught}, and none of ${counted(misses.length, "defect")} where ${mark}`;
  const places = misses.map((one) => recordWords(one, inDocuments));
  return `${caught}, and not in ${namedUpTo(mostNamed, places)}`;
}

export function whereOf(judged: JudgedCell, maker: DefectMaker): string {
  const defects = judged.tries.map(({ defect }) => withGateField(maker, defect));
  const hits = judged.tries.map(({ outcome }) => outcome === "hit");
  const [region] = blindRegions(groupingsOf(maker.siteTable, defects, false), hits);
  const inDocuments = maker.opened.table?.documents ?? false;
  return region?.description ?? plainly(judged, maker.sites.length, inDocuments);
}

// Labels the defects of an exported dose.

import { firstChoices, looksLikeTable } from "../config/formats.js";
import type { Expect } from "../config/schema.js";
import type { Corpus } from "../data/backends/files/corpus.js";
import type { Change } from "../data/change.js";
import { contentOf } from "../data/formats/source.js";
import type { Place as RecordPlace } from "../data/table.js";
import { touchedRows } from "../plan/defect.js";
import type { DefectMaker, Drawn } from "../plan/defect-maker.js";
import { landings } from "../plan/places.js";
import { type Place, rowLocation } from "./place.js";
import type { Fixture, Label } from "./schema.js";

const lineEnds = (bytes: Uint8Array): number =>
  bytes.reduce((count, byte) => count + Number(byte === 0x0a), 0);

const removes = ({ kind }: Change): boolean =>
  ["drop-record", "drop-all-records", "delete-file"].includes(kind);
const mostNeighbours = 50;

/** Whether the records after this change may get other numbers, so that no row of the dosed file can be named. */
function renumbers(change: Change, file: string, corpus: Corpus): boolean {
  if (change.kind !== "bytes") return removes(change);
  const name = change.file ?? file;
  if (!corpus.listing.files.has(name)) return false;
  return (
    lineEnds(change.bytes) !== lineEnds(contentOf(corpus, name).subarray(change.start, change.end))
  );
}

function distinct(places: Place[]): Place[] {
  if (places.length === 1) return places;
  return [...new Map(places.map((place) => [`${place.location}:${place.target}`, place])).values()];
}

/** A detector names a record and not its item, so the defects in one record's items are one label. */
function oneForEachRecord(labels: readonly Label[]): Label[] {
  const byPlace = new Map<string, Label>();
  for (const label of labels) {
    const place = `${label.location}:${label.target}`;
    const first = byPlace.get(place);
    if (!first) byPlace.set(place, label);
    else if (first.kind !== "decoy" && label.kind !== "decoy" && label.alsoAt)
      first.alsoAt = [...(first.alsoAt ?? []), ...label.alsoAt];
  }
  return [...byPlace.values()];
}

/** A label for each defect of a dose, by its id in a run, at its place in the dosed corpus. */
export function labelsOf(
  drawn: readonly Drawn[],
  expect: Expect & { code: string },
  maker: DefectMaker,
  corpus: Corpus,
): Pick<Fixture, "match" | "labels"> {
  const { siteTable, opened } = maker;
  const { table } = opened;
  const byRow =
    table &&
    siteTable &&
    !table.documents &&
    !drawn.some(({ defect, injection }) =>
      injection.changes.some((change) => renumbers(change, defect.file, corpus)),
    );
  const placeOf = ({ file, row }: RecordPlace): Place => ({
    target: file,
    location: byRow ? rowLocation(row) : undefined,
  });

  const landing = table && landings(table);
  const placesOf = ({ defect, injection }: Drawn): Place[] => {
    if (!table || !siteTable || !landing) return [{ target: defect.file }];
    const { own, added, related } = touchedRows([injection]);
    // Alone, each added record comes straight after the last. In a dose they follow one another.
    const landed = added.map(landing);
    const changed = own
      .filter((row) => siteTable !== table || row !== defect.site)
      .map((row) => table.place(row));
    const site = siteTable.place(defect.site);
    const first = siteTable === table ? [site, ...changed] : [...changed, site];
    return [...landed, ...first, ...related.map((row) => siteTable.place(row))].map(placeOf);
  };

  // What is gone can only be missed from elsewhere: in the file that the gate expects, or else in any other table.
  const tables = firstChoices(corpus.files.filter(looksLikeTable));
  const neighbours =
    expect.file === undefined ? (tables.length > mostNeighbours ? [] : tables) : [expect.file];
  const elsewhere = ({ injection }: Drawn): Place[] =>
    injection.changes.some(removes) ? neighbours.map((target) => ({ target })) : [];

  const ids = new Set<string>();
  const labels = drawn.map((one, at): Label => {
    const [own, ...others] = distinct(placesOf(one).concat(elsewhere(one))) as [Place, ...Place[]];
    const id = ids.has(one.defect.id) ? `${one.defect.id}-${at}` : one.defect.id;
    ids.add(id);
    const alsoAt = others.map(({ target, location }) =>
      target === own.target ? { location } : { target, location },
    );
    return {
      id,
      kind: "planted",
      class: expect.code,
      ...own,
      ...(alsoAt.length > 0 && { alsoAt }),
    };
  });
  const siteOf = (at: number): number => drawn[at]?.defect.site ?? 0;
  const order = [...labels.keys()].sort((a, b) => siteOf(a) - siteOf(b));
  const inOrder = order.map((at) => labels[at] as Label);
  return {
    match: byRow ? "location" : "target",
    labels: siteTable?.recordOf ? oneForEachRecord(inOrder) : inOrder,
  };
}

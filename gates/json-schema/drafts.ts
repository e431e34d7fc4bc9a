// The drafts of JSON Schema, and the one that a schema declares.
export const drafts = ["draft-04", "draft-06", "draft-07", "2019-09", "2020-12"] as const;

export type Draft = (typeof drafts)[number];

/** genson writes the address without a draft, which leaves the choice to the engine. */
export const namesNoDraft = (declared: unknown): boolean =>
  declared === undefined || /^https?:\/\/json-schema\.org\/schema#?$/.test(String(declared));

export const draftNamed = (declared: unknown): Draft | undefined =>
  drafts.find((name) => String(declared).includes(name));

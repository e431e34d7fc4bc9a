import { duplicateKey } from "../../corruptors/record/duplicate-key.js";
import { contradictingRules } from "../../corruptors/rules/contradicting-rules.js";
import { danglingSupersession } from "../../corruptors/rules/dangling-supersession.js";
import { pastHorizon } from "../../corruptors/rules/past-horizon.js";
import { unattestedAssertion } from "../../corruptors/rules/unattested-assertion.js";
import { unreadableCitation } from "../../corruptors/rules/unreadable-citation.js";
import { danglingReference } from "../../corruptors/value/dangling-reference.js";
import { invalidDate } from "../../corruptors/value/invalid-date.js";
import { missingValue } from "../../corruptors/value/missing-value.js";
import { outOfRange } from "../../corruptors/value/out-of-range.js";
import { setValue } from "../../corruptors/value/set-value.js";
import { unknownCategory } from "../../corruptors/value/unknown-category.js";
import { wrongType } from "../../corruptors/value/wrong-type.js";
import type { Corruptor } from "../corpus/corruptor.js";

/** The corruptors that ship, under the catalogue's headings. */
export const catalogue: Record<string, Corruptor[]> = {
  "A value": [missingValue, unknownCategory, danglingReference, wrongType, outOfRange, invalidDate, setValue],
  "A record": [duplicateKey],
  "A file": [],
  "Training and evaluation sets": [],
  "A rule corpus": [unreadableCitation, contradictingRules, pastHorizon, danglingSupersession, unattestedAssertion],
  Decoys: [],
};

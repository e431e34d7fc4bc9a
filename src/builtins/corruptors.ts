import { boundaryValue } from "../../corruptors/decoys/boundary-value.js";
import { lineEnds } from "../../corruptors/decoys/line-ends.js";
import { otherCategory } from "../../corruptors/decoys/other-category.js";
import { quotedValue } from "../../corruptors/decoys/quoted-value.js";
import { swappedRecords } from "../../corruptors/decoys/swapped-records.js";
import { droppedColumn } from "../../corruptors/file/dropped-column.js";
import { extraColumn } from "../../corruptors/file/extra-column.js";
import { headerOnly } from "../../corruptors/file/header-only.js";
import { invalidEncoding } from "../../corruptors/file/invalid-encoding.js";
import { missingFile } from "../../corruptors/file/missing-file.js";
import { renamedColumn } from "../../corruptors/file/renamed-column.js";
import { truncatedFile } from "../../corruptors/file/truncated-file.js";
import { brokenDependency } from "../../corruptors/record/broken-dependency.js";
import { brokenOrder } from "../../corruptors/record/broken-order.js";
import { droppedGroup } from "../../corruptors/record/dropped-group.js";
import { droppedRecord } from "../../corruptors/record/dropped-record.js";
import { duplicateKey } from "../../corruptors/record/duplicate-key.js";
import { duplicateRecord } from "../../corruptors/record/duplicate-record.js";
import { malformedLine } from "../../corruptors/record/malformed-line.js";
import { paddedDuplicateKey } from "../../corruptors/record/padded-duplicate-key.js";
import { raggedRow } from "../../corruptors/record/ragged-row.js";
import { swappedFields } from "../../corruptors/record/swapped-fields.js";
import { contradictingRules } from "../../corruptors/rules/contradicting-rules.js";
import { danglingSupersession } from "../../corruptors/rules/dangling-supersession.js";
import { pastHorizon } from "../../corruptors/rules/past-horizon.js";
import { unattestedAssertion } from "../../corruptors/rules/unattested-assertion.js";
import { unreadableCitation } from "../../corruptors/rules/unreadable-citation.js";
import { answerNotInChoices } from "../../corruptors/training/answer-not-in-choices.js";
import { labelFlip } from "../../corruptors/training/label-flip.js";
import { nearDuplicate } from "../../corruptors/training/near-duplicate.js";
import { plantedPii } from "../../corruptors/training/planted-pii.js";
import { roleOrder } from "../../corruptors/training/role-order.js";
import { splitLeak } from "../../corruptors/training/split-leak.js";
import { absentKey } from "../../corruptors/value/absent-key.js";
import { changedCase } from "../../corruptors/value/changed-case.js";
import { danglingReference } from "../../corruptors/value/dangling-reference.js";
import { dateRespelled } from "../../corruptors/value/date-respelled.js";
import { disguisedNull } from "../../corruptors/value/disguised-null.js";
import { fractionalInteger } from "../../corruptors/value/fractional-integer.js";
import { invalidDate } from "../../corruptors/value/invalid-date.js";
import { missingValue } from "../../corruptors/value/missing-value.js";
import { mojibake } from "../../corruptors/value/mojibake.js";
import { notANumber } from "../../corruptors/value/not-a-number.js";
import { outOfRange } from "../../corruptors/value/out-of-range.js";
import { paddedValue } from "../../corruptors/value/padded-value.js";
import { patternMismatch } from "../../corruptors/value/pattern-mismatch.js";
import { setValue } from "../../corruptors/value/set-value.js";
import { tooLong } from "../../corruptors/value/too-long.js";
import { tooShort } from "../../corruptors/value/too-short.js";
import { trailingJunk } from "../../corruptors/value/trailing-junk.js";
import { truncatedValue } from "../../corruptors/value/truncated-value.js";
import { typo } from "../../corruptors/value/typo.js";
import { unitShift } from "../../corruptors/value/unit-shift.js";
import { unknownCategory } from "../../corruptors/value/unknown-category.js";
import { whitespaceOnly } from "../../corruptors/value/whitespace-only.js";
import { wrongType } from "../../corruptors/value/wrong-type.js";
import type { Corruptor } from "../corpus/corruptor.js";

/** The corruptors that ship, under the catalogue's headings. */
export const catalogue: Record<string, Corruptor[]> = {
  "A value": [
    missingValue,
    absentKey,
    whitespaceOnly,
    disguisedNull,
    paddedValue,
    changedCase,
    typo,
    mojibake,
    truncatedValue,
    tooLong,
    tooShort,
    patternMismatch,
    trailingJunk,
    unknownCategory,
    danglingReference,
    wrongType,
    outOfRange,
    notANumber,
    fractionalInteger,
    unitShift,
    invalidDate,
    dateRespelled,
    setValue,
  ],
  "A record": [
    duplicateKey,
    paddedDuplicateKey,
    duplicateRecord,
    droppedRecord,
    droppedGroup,
    swappedFields,
    brokenOrder,
    brokenDependency,
    raggedRow,
    malformedLine,
  ],
  "A file": [droppedColumn, extraColumn, renamedColumn, headerOnly, truncatedFile, missingFile, invalidEncoding],
  "Training and evaluation sets": [labelFlip, splitLeak, nearDuplicate, plantedPii, roleOrder, answerNotInChoices],
  "A rule corpus": [unreadableCitation, contradictingRules, pastHorizon, danglingSupersession, unattestedAssertion],
  Decoys: [quotedValue, swappedRecords, boundaryValue, otherCategory, lineEnds],
};

<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gatespike" tests="3" failures="0" errors="0">
  <testsuite name="gatespike" tests="3" failures="0" errors="0" skipped="0">
    <testcase name="id-unique" classname="gatespike.shop">
      <system-out>✓ id-unique  sensitive, recall 100% (61–100%), 6 of 6
  requested  realised  hits  recall  95% interval  off-target  errors  dosed
        25%       25%   6/6    100%       61–100%           0       0    2/2
Decoys: fired on 0 of 4 harmless edits</system-out>
    </testcase>
    <testcase name="name-present" classname="gatespike.shop">
      <system-out>! name-present  not-sensitive, recall 40% (11.8–76.9%), 2 of 5
  requested  realised  hits  recall  95% interval  off-target  errors  dosed
▼       25%       25%   2/6   33.3%    11.8–76.9%           0       0    2/2
▼ below the floor of 50%: the gate is blind here
gate-blind: Recall is 40%, below the floor of 50%: the gate is blind here. It caught 2 of 5 defects.
Waiver: does not block through 2999-12-31 (UTC): Only the first names are checked
Defects that got through: 3 silent. Among them:
  - 1ce052317432  items.csv row 6, name: &quot;item 6&quot; → (empty)
  - 592a9784de8d  items.csv row 8, name: &quot;item 8&quot; → (empty)
  - a3cf11bbc5cb  items.csv row 11, name: &quot;item 11&quot; → (empty)
  $ gatespike replay 1ce052317432
Three readings of a low number:
  - The corruptor is broader than the gate's remit: narrow it, or accept the scope.
  - The gate is blind in the region sampled: fix the gate.
  - The defect cannot be seen statically: build another channel.</system-out>
    </testcase>
    <testcase name="price-positive" classname="gatespike.shop">
      <system-out>✓ price-positive  sensitive, recall 100% (51–100%), 4 of 4
  requested  realised  hits  recall  95% interval  off-target  errors  dosed
        25%       25%   6/6    100%       51–100%           0       0    2/2
Baseline, improved: It now catches 3 defects that it missed.
  - 4cf59ecd9564  items.csv row 8: was miss, now hit
  - 9d3394bfe441  items.csv row 9: was miss, now hit
  - e1ff67e03818  items.csv row 11: was miss, now hit</system-out>
    </testcase>
    <system-out>Policy: overall (the gate's recall must reach the floor of 50%)
Baseline: 2 gates unchanged
Corpus shop: synthetic (assumed). Set its `class` or `sourceUrl`.
The score does not measure:
  - Where the corpus came from, or whether it was right to accept it.
  - How the gates do on other data, or on defects shaped unlike these.
  - Any kind of defect that was not injected.
  - Whether a defect that nobody thought of beforehand would be found.
PASS: None of the 3 gates blocks. 1 gate is under a waiver.</system-out>
  </testsuite>
</testsuites>

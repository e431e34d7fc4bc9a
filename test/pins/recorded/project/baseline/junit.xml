<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gatespike" tests="3" failures="1" errors="0">
  <testsuite name="gatespike" tests="3" failures="1" errors="0" skipped="0">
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
      <failure type="gate-blind" message="the gate is blind here: recall 25% (95% interval 4.6–69.9%), 1 of 4 caught">✗ price-positive  not-sensitive, recall 25% (4.6–69.9%), 1 of 4
  requested  realised  hits  recall  95% interval  off-target  errors  dosed
▼       25%       25%   1/6   16.7%     4.6–69.9%           0       0    1/2
▼ below the floor of 50%: the gate is blind here
gate-blind: Recall is 25%, below the floor of 50%: the gate is blind here. It caught 1 of 4 defects.
Defects that got through: 3 silent. Among them:
  - 4cf59ecd9564  items.csv row 8, price: &quot;24.50&quot; → &quot;-0.01&quot;
  - 9d3394bfe441  items.csv row 9, price: &quot;27.50&quot; → &quot;-0.01&quot;
  - e1ff67e03818  items.csv row 11, price: &quot;33.50&quot; → &quot;-0.01&quot;
  $ gatespike replay 4cf59ecd9564
Three readings of a low number:
  - The corruptor is broader than the gate's remit: narrow it, or accept the scope.
  - The gate is blind in the region sampled: fix the gate.
  - The defect cannot be seen statically: build another channel.</failure>
    </testcase>
    <system-out>Policy: overall (the gate's recall must reach the floor of 50%)
Corpus shop: synthetic (assumed). Set its `class` or `sourceUrl`.
The score does not measure:
  - Where the corpus came from, or whether it was right to accept it.
  - How the gates do on other data, or on defects shaped unlike these.
  - Any kind of defect that was not injected.
  - Whether a defect that nobody thought of beforehand would be found.
BLOCKED: 1 of 3 gates blocks the run. 1 gate is under a waiver.</system-out>
  </testsuite>
</testsuites>

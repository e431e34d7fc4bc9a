version: 2
corpora:
  rules: { path: data, class: synthetic }
validators:
  rules: { preset: rules }
# Each of these corruptors knows its file, and declares the blocker that it expects.
gates:
  - id: citations-readable
    corruptor: { use: unreadable-citation }
  - id: rules-consistent
    corruptor: { use: contradicting-rules }
  - id: within-horizon
    corruptor: { use: past-horizon }
  - id: supersessions-resolve
    corruptor: { use: dangling-supersession }
  - id: assertions-attested
    corruptor: { use: unattested-assertion }

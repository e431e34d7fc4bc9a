# Nine ways that real gates went blind, each beside its sound twin. This run is meant to be blocked.
version: 2
densities: [0.1] # of 2,560 rows: a dose of exactly 256, which exit-count needs
instances: 1
replayLimit: 10
corpora:
  readings: { path: readings.csv, class: synthetic }
validators:
  first-rows-blind: { module: ./first-rows/blind.mjs }
  first-rows-sound: { module: ./first-rows/sound.mjs }
  exit-zero-blind: { command: [node, exit-zero/blind.mjs, "{corpus}"] }
  exit-zero-sound: { command: [node, exit-zero/sound.mjs, "{corpus}"] }
  exit-count-blind: { command: [node, exit-count/blind.mjs, "{corpus}"] }
  exit-count-sound: { command: [node, exit-count/sound.mjs, "{corpus}"] }
  february-30-blind: { module: ./february-30/blind.mjs }
  february-30-sound: { module: ./february-30/sound.mjs }
  null-comparison-blind: { module: ./null-comparison/blind.mjs }
  null-comparison-sound: { module: ./null-comparison/sound.mjs }
  nan-range-blind: { module: ./nan-range/blind.mjs }
  nan-range-sound: { module: ./nan-range/sound.mjs }
  column-gone-blind: { module: ./column-gone/blind.mjs }
  column-gone-sound: { module: ./column-gone/sound.mjs }
  empty-table-blind: { module: ./empty-table/blind.mjs }
  empty-table-sound: { module: ./empty-table/sound.mjs }
  every-row-blind: { module: ./every-row/blind.mjs }
  every-row-sound: { module: ./every-row/sound.mjs }
gates:
  - id: first-rows-blind
    validator: first-rows-blind
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
    replayLimit: 100
  - id: first-rows-sound
    validator: first-rows-sound
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
    replayLimit: 100
  - id: exit-zero-blind
    validator: exit-zero-blind
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
  - id: exit-zero-sound
    validator: exit-zero-sound
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
  - id: exit-count-blind
    validator: exit-count-blind
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
  - id: exit-count-sound
    validator: exit-count-sound
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
  - id: february-30-blind
    validator: february-30-blind
    corruptor: { use: invalid-date, field: taken_on, expect: BAD_DATE }
  - id: february-30-sound
    validator: february-30-sound
    corruptor: { use: invalid-date, field: taken_on, expect: BAD_DATE }
  - id: null-comparison-blind
    validator: null-comparison-blind
    corruptor: { use: missing-value, field: celsius, expect: BAD_READING }
  - id: null-comparison-sound
    validator: null-comparison-sound
    corruptor: { use: missing-value, field: celsius, expect: BAD_READING }
  - id: nan-range-blind
    validator: nan-range-blind
    corruptor: { use: not-a-number, field: celsius, expect: BAD_READING }
  - id: nan-range-sound
    validator: nan-range-sound
    corruptor: { use: not-a-number, field: celsius, expect: BAD_READING }
  - id: column-gone-blind
    validator: column-gone-blind
    corruptor: { use: dropped-column, field: celsius, expect: BAD_READING }
  - id: column-gone-sound
    validator: column-gone-sound
    corruptor: { use: dropped-column, field: celsius, expect: BAD_READING }
  - id: empty-table-blind
    validator: empty-table-blind
    corruptor: { use: header-only, expect: STALE }
  - id: empty-table-sound
    validator: empty-table-sound
    corruptor: { use: header-only, expect: STALE }
  - id: every-row-blind
    validator: every-row-blind
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
    densities: [0.1, 0.5, 1]
  - id: every-row-sound
    validator: every-row-sound
    corruptor: { use: out-of-range, field: celsius, max: 60, expect: BAD_READING }
    densities: [0.1, 0.5, 1]

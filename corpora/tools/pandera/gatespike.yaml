version: 2
# Only some checks have a gate here, so `unmeasured-check` may only warn. `derive: true` would gate the rest.
blockOn: [blind-region, thin-evidence]
densities: [0.25]
instances: 1
corpora:
  birds: { path: sightings.csv, class: synthetic }
validators:
  pandera: { preset: pandera, schema: "schema.py:Sightings" }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      field: id
      expect: { code: field_uniqueness, field: id, sameRow: true }
  - id: species-present
    corruptor:
      use: missing-value
      field: species
      expect: { code: not_nullable, field: species, sameRow: true }
  - id: birds-at-least-one
    corruptor:
      use: out-of-range
      field: birds
      min: 1
      expect: { code: greater_than_or_equal_to, field: birds, sameRow: true }

version: 2
densities: [0.25]
instances: 1
corpora:
  birds: { path: sightings.csv, class: synthetic }
validators:
  great-expectations: { preset: great-expectations, suite: suite.json }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      field: id
      expect: { code: expect_column_values_to_be_unique, field: id, sameRow: true }
  - id: species-present
    corruptor:
      use: missing-value
      field: species
      expect: { code: expect_column_values_to_not_be_null, field: species, sameRow: true }
  - id: birds-at-least-one
    corruptor:
      use: out-of-range
      field: birds
      min: 1
      expect: { code: expect_column_values_to_be_between, field: birds, sameRow: true }

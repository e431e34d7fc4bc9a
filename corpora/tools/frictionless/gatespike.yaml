version: 2
# Only some checks have a gate here, so `unmeasured-check` may only warn. `derive: true` would gate the rest.
blockOn: [blind-region, thin-evidence]
densities: [0.25]
instances: 1
corpora:
  birds: { path: data, class: synthetic }
validators:
  frictionless: { preset: frictionless }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      file: sightings.csv
      field: id
      expect: { code: primary-key, field: id, sameRow: true }
  - id: species-present
    corruptor:
      use: missing-value
      file: sightings.csv
      field: species
      expect: { code: required, field: species, sameRow: true }
  - id: birds-at-least-one
    corruptor:
      use: out-of-range
      file: sightings.csv
      field: birds
      min: 1
      expect: { code: minimum, field: birds, sameRow: true }
  - id: site-exists
    corruptor:
      use: dangling-reference
      file: sightings.csv
      field: site_id
      references: { file: sites.csv, field: id }
      expect: { code: foreign-key, field: site_id, sameRow: true }

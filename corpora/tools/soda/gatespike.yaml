version: 2
densities: [0.25]
instances: 1
corpora:
  birds: { path: data, class: synthetic }
validators:
  soda: { preset: soda, checks: contract.yml }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      file: sightings.csv
      field: id
      expect: { code: duplicate, field: id }
  - id: species-present
    corruptor:
      use: missing-value
      file: sightings.csv
      field: species
      expect: { code: missing, field: species }
  - id: species-known
    corruptor:
      use: unknown-category
      file: sightings.csv
      field: species
      expect: { code: invalid, field: species }

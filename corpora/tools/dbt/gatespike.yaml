version: 2
# Only some checks have a gate here, so `unmeasured-check` may only warn. `derive: true` would gate the rest.
blockOn: [blind-region, thin-evidence]
densities: [0.25]
instances: 1
corpora:
  birds: { path: seeds, class: synthetic }
validators:
  dbt: { preset: dbt }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      file: sightings.csv
      field: id
      expect: { code: unique, field: id }
  - id: site-exists
    corruptor:
      use: dangling-reference
      file: sightings.csv
      field: site_id
      references: { file: sites.csv, field: id }
      expect: { code: relationships, field: site_id }

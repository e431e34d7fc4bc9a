version: 2
densities: [0.4]
instances: 1
corpora:
  library: { path: loans.csv, class: synthetic }
validators:
  qsv: { preset: qsv, schema: loans.schema.json }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      field: id
      expect: { code: uniqueCombinedWith, field: id, sameRow: true }
  - id: member-present
    corruptor:
      use: missing-value
      field: member
      expect: { code: type, field: member, sameRow: true }
  - id: kind-known
    corruptor:
      use: unknown-category
      field: kind
      expect: { code: enum, field: kind, sameRow: true }
  - id: days-at-most-28
    corruptor:
      use: out-of-range
      field: days
      max: 28
      expect: { code: maximum, field: days, sameRow: true }
  - id: date-real
    corruptor:
      use: invalid-date
      field: lent_on
      expect: { code: format, field: lent_on, sameRow: true }

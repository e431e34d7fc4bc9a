version: 2
densities: [0.4]
instances: 1
corpora:
  library: { path: loans.jsonl, class: synthetic }
validators:
  zod: { preset: zod, schema: "loan.ts:Loan" }
gates:
  - id: member-present
    corruptor:
      use: missing-value
      field: member
      expect: { code: invalid_type, field: member, sameRow: true }
  - id: kind-known
    corruptor:
      use: unknown-category
      field: kind
      expect: { code: invalid_value, field: kind, sameRow: true }
  - id: days-at-most-28
    corruptor:
      use: out-of-range
      field: days
      max: 28
      expect: { code: too_big, field: days, sameRow: true }
  - id: date-real
    corruptor:
      use: invalid-date
      field: lent_on
      expect: { code: invalid_format, field: lent_on, sameRow: true }

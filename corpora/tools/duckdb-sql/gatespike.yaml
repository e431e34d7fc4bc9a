version: 2
densities: [0.4]
instances: 1
corpora:
  library: { path: data, class: synthetic }
validators:
  sql: { preset: duckdb-sql, queries: checks.sql }
gates:
  - id: id-unique
    corruptor:
      use: duplicate-key
      file: loans.csv
      field: id
      expect: { code: repeated_id, file: loans.csv, sameRow: true }
  - id: member-exists
    corruptor:
      use: dangling-reference
      file: loans.csv
      field: member
      references: { file: members.csv, field: id }
      expect: { code: unknown_member, file: loans.csv, sameRow: true }
  - id: days-at-most-28
    corruptor:
      use: out-of-range
      file: loans.csv
      field: days
      max: 28
      expect: { code: too_long, file: loans.csv, sameRow: true }
  - id: date-real
    corruptor:
      use: invalid-date
      file: loans.csv
      field: lent_on
      expect: { code: not_a_date, file: loans.csv, sameRow: true }

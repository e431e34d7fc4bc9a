version: 1
seed: released
densities: [0.25]
instances: 2
corpora:
  shop: { path: data }
validators:
  checks: { module: ./checks.mjs }
gates:
  - id: id-unique
    corruptor: { use: duplicate-key, file: items.csv, field: id, expect: DUPLICATE }
    decoys:
      - { use: quoted-value, field: name }
  - id: price-positive
    corruptor: { use: out-of-range, file: items.csv, field: price, min: 0, expect: NEGATIVE }
  - id: name-present
    corruptor: { use: missing-value, file: items.csv, field: name, expect: NO_NAME }
    waiver: { reason: Only the first names are checked, until: 2999-12-31 }

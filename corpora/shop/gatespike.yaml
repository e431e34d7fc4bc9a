version: 2
corpora:
  shop: { path: data, class: synthetic }
validators:
  checks: { module: ./checks.mjs }
gates:
  - id: order-id-unique
    corruptor: { use: duplicate-key, file: orders.csv, field: id, expect: DUPLICATE_ORDER }
  - id: order-date-valid
    corruptor: { use: invalid-date, file: orders.csv, field: placed_on, expect: BAD_DATE }
  - id: order-has-customer
    corruptor:
      use: dangling-reference
      file: orders.csv
      field: customer_id
      references: { file: customers.csv, field: id }
      expect: UNKNOWN_CUSTOMER
  - id: payment-positive
    corruptor:
      { use: out-of-range, file: payments.csv, field: amount, min: 0.01, expect: BAD_AMOUNT }

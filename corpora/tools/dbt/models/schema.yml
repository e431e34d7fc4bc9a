version: 2
models:
  - name: flocks
    columns:
      - name: id
        data_tests: [unique, not_null]
      - name: site_id
        data_tests:
          - relationships:
              arguments: { to: "ref('sites')", field: id }

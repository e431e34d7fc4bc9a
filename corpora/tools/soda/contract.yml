dataset: birds/main/sightings
columns:
  - name: id
    checks:
      - duplicate:
  - name: species
    checks:
      - missing:
      - invalid:
          valid_values: [heron, swift, tern, wren]

name: birds
resources:
  - name: sites
    path: sites.csv
    schema:
      fields:
        - { name: id, type: integer }
        - { name: name, type: string }
      primaryKey: id
  - name: sightings
    path: sightings.csv
    schema:
      fields:
        - { name: id, type: integer }
        - { name: site_id, type: integer }
        - {
            name: species,
            type: string,
            constraints: { required: true, enum: [heron, swift, tern, wren] },
          }
        - { name: birds, type: integer, constraints: { minimum: 1 } }
        - { name: seen_on, type: date }
      primaryKey: id
      foreignKeys:
        - { fields: site_id, reference: { resource: sites, fields: id } }

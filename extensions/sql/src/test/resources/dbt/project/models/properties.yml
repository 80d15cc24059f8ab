version: 2

sources:
  - name: app
    schema: raw
    tables:
      - name: people
        identifier: users
      - name: events

models:
  - name: stg_users
    columns:
      - name: id
        data_tests: [not_null]

exposures:
  - name: activity_board
    type: dashboard
    owner:
      name: Growth
    depends_on:
      - ref('activity')

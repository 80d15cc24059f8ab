name: shop
profile: warehouse

vars:
  customers_table: people

models:
  shop:
    marts:
      +materialized: table
      +contract: {enforced: true}
    steps:
      +materialized: ephemeral

seeds:
  shop:
    countries:
      +column_types: {code: char(2)}

name: shop
profile: warehouse

models:
  shop:
    +schema: marts
    +materialized: table
    staging:
      +schema: staging
      +materialized: view

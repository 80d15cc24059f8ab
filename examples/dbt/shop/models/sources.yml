version: 2

sources:
  - name: shop
    description: The shop's schema public, as a replica holds it.
    schema: raw
    tables:
      - name: customers
      - name: orders

version: 2

sources:
  - name: app
    schema: "{{ env_var('SHOP_RAW_SCHEMA', 'raw') }}"
    tables:
      - name: customers
        identifier: "{{ var('customers_table', 'customers') }}"
        columns:
          - &id
            name: id
            data_type: bigint
            data_tests: [unique, not_null]
          - name: Full Name
            quote: true
            data_type: character varying
            data_tests:
              - not_null: {name: has_a_name}
          - name: email
            data_type: varchar(80)
            data_tests:
              - not_null:
                  config: {where: "id > 100"}
      - name: orders
        columns:
          - *id
          - <<: *id
            name: customer_id
            data_tests:
              - test_name: not_null
          - name: total
            data_type: numeric(12,2)
          - name: note
            data_type: string
            tests:
              - not_null: {severity: warn}
        data_tests:
          - not_null:
              arguments: {column_name: total}
          - not_null:
              arguments: {column_name: "id || note"}
      - name: carts
        config:
          enabled: "{{ var('has_carts', false) | as_bool }}"

models:
  - name: stg_orders
    columns:
      - name: id
        data_tests: [not_null]
  - name: order_totals
    columns:
      - name: customer_id
        data_tests: [not_null]
      - name: spent
        data_type: numeric
  - name: int_first_orders
    columns:
      - name: id
  - name: retired
  - name: fct_orders
    constraints:
      - {type: primary_key, columns: [customer_id, id]}
      - {type: check, expression: total >= 0}
    columns:
      - {name: id, data_type: bigint, constraints: [{type: unique}]}
      - {name: customer_id, data_type: bigint}
      - {name: total, data_type: "numeric(12,2)", constraints: [{type: not_null}]}
  - name: dim_customers
    latest_version: 2
    columns:
      - {name: id, data_type: bigint, constraints: [{type: primary_key}]}
      - {name: email, data_type: text}
    versions:
      - v: 1
        config: {alias: dim_customers}
      - v: 2
        columns:
          - {include: all, exclude: [email]}
          - {name: joined, data_type: timestamptz}

seeds:
  - name: countries
    columns:
      - name: code

snapshots:
  - name: customer_history
    columns:
      - name: id

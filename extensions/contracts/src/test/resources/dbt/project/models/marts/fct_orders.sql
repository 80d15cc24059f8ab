select id, customer_id, total from {{ ref('stg_orders') }}

{{ config(materialized='ephemeral') }}

select customer_id, min(placed_on) as first_order_on
from {{ ref('stg_orders') }}
group by customer_id

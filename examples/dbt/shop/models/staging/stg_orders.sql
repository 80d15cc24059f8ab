select id as order_id, customer_id, placed_on, total
from {{ source('shop', 'orders') }}
where status <> 'cancelled'

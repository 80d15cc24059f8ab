select
    customers.id as customer_id,
    customers.email,
    customers.full_name,
    first_orders.first_order_on
from {{ ref('stg_customers') }} as customers
left join {{ ref('int_first_orders') }} as first_orders
    on first_orders.customer_id = customers.id

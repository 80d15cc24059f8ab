select
    customer_id,
    full_name,
    sum(total) as revenue
from {{ ref('stg_orders') }} as orders
join {{ ref('dim_customers') }} as customers using (customer_id)
group by customer_id, full_name

select min(id) as id from {{ ref('stg_orders') }}

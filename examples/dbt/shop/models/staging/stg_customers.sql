select *
from {{ source('shop', 'customers') }}
where not is_test

{{ config(materialized='incremental') }}
select user_id, happened_at
from {{ source('app', 'events') }}
{% if is_incremental() %}
where happened_at > (select max(happened_at) from {{ this }})
{% endif %}

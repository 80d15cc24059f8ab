{{ config(materialized='ephemeral') }}
select id, country
from {{ ref('stg_users') }}
where age >= 18

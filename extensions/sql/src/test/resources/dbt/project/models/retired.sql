{{ config(enabled=false) }}
select device from {{ source('app', 'events') }}

{{ config(alias='census') }}
select countries.label, count(*) as adults
from {{ ref('adults') }} as adults
join {{ ref('countries') }} as countries on countries.code = adults.country
group by countries.label

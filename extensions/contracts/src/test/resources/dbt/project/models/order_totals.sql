{{ config(materialized='table', alias='totals') }}
select customer_id, sum(total) as spent from {{ ref('stg_orders') }} group by 1

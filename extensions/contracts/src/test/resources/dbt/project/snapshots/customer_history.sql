{% snapshot customer_history %}
{{ config(unique_key='id', strategy='check', check_cols='all') }}
select id from {{ source('app', 'customers') }}
{% endsnapshot %}

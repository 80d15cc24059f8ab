{% snapshot email_history %}
{{ config(target_schema='history', unique_key='id', strategy='check', check_cols='all',
          hard_deletes='new_record', snapshot_meta_column_names={'dbt_valid_from': 'since'}) }}
select id, email from {{ source('app', 'people') }}
{% endsnapshot %}

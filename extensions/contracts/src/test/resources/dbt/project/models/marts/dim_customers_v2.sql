select id, now() as joined from {{ source('app', 'customers') }}

select id, email from {{ source('app', 'customers') }}

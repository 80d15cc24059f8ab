select device from {{ source('app', 'events') }}

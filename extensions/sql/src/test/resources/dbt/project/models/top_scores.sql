select user_id from {{ ref('scores') }}

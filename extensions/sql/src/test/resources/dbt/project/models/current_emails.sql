select email, since
from {{ ref('email_history') }}
where dbt_valid_to is null and dbt_is_deleted = 'False'

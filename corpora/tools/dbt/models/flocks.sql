select id, site_id, species, birds
from {{ ref('sightings') }}

"""Import this before the rest of dbt.

dbt works in threads, but takes named semaphores for its locks. Forks would share them, and leave them in /dev/shm.
"""

import multiprocessing.dummy

from dbt import mp_context

mp_context._MP_CONTEXT = multiprocessing.dummy  # type: ignore[assignment]

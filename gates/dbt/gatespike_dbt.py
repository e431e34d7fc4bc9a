"""What gatespike calls. A copy of the built database has its tests run, and any other copy is built anew."""

from __future__ import annotations

import contextlib
import os

import dbt_locks  # noqa: F401  # isort: skip
import dbt_at_model
import dbt_from_seeds
from dbt_build import build as build
from preset_kit.blockers import Blocker, Options


def check(corpus: str, options: Options) -> list[Blocker]:
    if dbt_at_model.BUILT in os.environ:
        return dbt_at_model.check(corpus, options)
    return dbt_from_seeds.check(corpus, options)


def warm_up(options: Options) -> None:
    # A broken project is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception):
        if dbt_at_model.BUILT in os.environ:
            dbt_at_model.warm_up(options)
        else:
            dbt_from_seeds.warm_up(options)

"""Changes dbt's manifest, so that whatever a test reads is a table of the private database."""

from __future__ import annotations

from collections import Counter
from typing import Any

from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder
from dbt_results import tested_table
from preset_kit.sql_text import quoted

# By these, dbt-duckdb reads a source from somewhere else.
EXTERNAL = ("external_location", "plugin")


def dump(manifest: Any) -> bytes:
    return bytes(manifest.to_msgpack(extended_mashumaro_encoder))


def load(stored: bytes) -> Any:
    manifest = Manifest.from_msgpack(stored, decoder=extended_mashumuro_decoder)
    manifest.build_flat_graph()
    return manifest


def tests_in(manifest: Any) -> list[Any]:
    return [node for node in manifest.nodes.values() if node.resource_type == "test"]


def switched_off(manifest: Any) -> list[Any]:
    """The project's own generic tests that are disabled, while their models are not."""
    nodes = [node for nodes in manifest.disabled.values() for node in nodes if node.resource_type == "test"]
    own = [node for node in nodes if node.package_name == manifest.metadata.project_name]
    # dbt also disables, by itself, a test that reads a disabled model.
    written = [node for node in own if str(node.unrendered_config.get("enabled", True)).lower() != "true"]
    return [node for node in written if subject_of(node, manifest) and node.unique_id not in manifest.nodes]


def relation_of(key: str | None, manifest: Any) -> Any:
    return manifest.nodes.get(key) or manifest.sources.get(key)


def subject_of(test: Any, manifest: Any) -> Any:
    """The model, seed, snapshot or source that a generic test is written on."""
    if keys := tested_table(test):
        return relation_of(keys[0], manifest)
    written = [list(one) for one in test.sources] if getattr(test, "test_metadata", None) else []
    sources = [one for one in manifest.sources.values() if [one.source_name, one.name] in written[-1:]]
    return sources[0] if sources else None


def tested_relations(manifest: Any) -> list[Any]:
    keys = {key for test in tests_in(manifest) for key in test.depends_on.nodes}
    keys.update(subject_of(test, manifest).unique_id for test in switched_off(manifest))
    relations = [relation_of(key, manifest) for key in sorted(keys)]
    return [one for one in relations if one and one.resource_type in ("model", "seed", "snapshot", "source")]


def prepare(manifest: Any) -> None:
    """Before the build."""
    for node in tested_relations(manifest):
        if node.resource_type == "model" and node.config.materialized == "ephemeral":
            node.config.materialized = "view"
            node.relation_name = quoted(node.database, node.schema, node.alias)
    for node in manifest.nodes.values():
        # The roles are those of another server.
        if getattr(node.config, "grants", None):
            node.config.grants = {}
    # dbt's names leave signs out, so `> 0` and `< 0` are called alike. Its ids end in a digest of the arguments.
    tests = tests_in(manifest) + switched_off(manifest)
    counts = Counter((test.name, *tested_table(test)) for test in tests)
    for test in tests:
        if counts[(test.name, *tested_table(test))] > 1:
            test.name = f"{test.name}_{test.unique_id.rpartition('.')[2]}"


def move_to(database: str, manifest: Any) -> None:
    """A Postgres connection reaches one database, and each copy has a name of its own."""
    for node in [*manifest.nodes.values(), *manifest.sources.values()]:
        if node.relation_name and node.database:
            node.relation_name = node.relation_name.replace(quoted(node.database), quoted(database), 1)
        node.database = database


def settings_of(source: Any) -> list[dict[str, Any]]:
    return [source.meta, source.source_meta, source.config.get("meta") or {}, source.config._extra]


def bring_in(database: str, manifest: Any) -> list[tuple[Any, Any]]:
    """Points tests at copies of what lies in a file or in another DuckDB database. Gives each with its old place."""
    moved = []
    for node in tested_relations(manifest):
        is_source = node.resource_type == "source"
        is_external = is_source and any(key in settings for settings in settings_of(node) for key in EXTERNAL)
        if node.database == database and not is_external:
            continue
        moved.append((node, type(node).from_dict(node.to_dict())))
        node.schema = f"source_{node.source_name}" if is_source else f"{node.database}_{node.schema}"
        node.database = database
        if is_source:
            node.identifier = node.name
            for settings in settings_of(node):
                for key in EXTERNAL:
                    settings.pop(key, None)
        node.relation_name = quoted(database, node.schema, node.identifier)
    return moved


def keep_tests(wanted: set[str], manifest: Any) -> None:
    """The project's hooks go too: one that loads a table anew would take the defect out."""
    manifest.unit_tests.clear()
    for key, node in list(manifest.nodes.items()):
        if node.resource_type == "operation" or (node.resource_type == "test" and key not in wanted):
            del manifest.nodes[key]

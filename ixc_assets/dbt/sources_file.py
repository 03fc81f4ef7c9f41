"""The content of a dbt `sources.yml`. Pure. It needs dbt 1.10.3 or later."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

import yaml

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.cron import overdue_after
from ixc_assets.config.metrics import metrics_of, needed_streams
from ixc_assets.config.names import identifier
from ixc_assets.dbt.tables import DbtTable
from ixc_assets.markdown import as_markdown
from ixc_assets.sync.publish import descriptions
from ixc_assets.warehouse.db.comments import Describe
from ixc_assets.warehouse.union_views.columns import CLIENT, wanted_types

Node = dict[str, Any]

_DELETED_ROWS = {
    "": "The key of each row that was deleted or archived, kept for `retention_days`. The row may have "
    "returned since then.",
    "client": "The client's name, as in _client.",
    "stream": "The table's name.",
    "key": "The row's key in IXC.",
    "deleted_at": "It uses the same clock as the table's _synced_at, so one watermark works for both.",
}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def sources_yaml(tables: Sequence[DbtTable]) -> str:
    heading = (
        "# Printed by `ixc-assets dbt-sources`. Run that command again when the config changes.\n"
    )
    return heading + yaml.dump(_sources(tables), Dumper=_Dumper, sort_keys=False, width=100)


def _sources(tables: Sequence[DbtTable]) -> Node:
    found: dict[str, Node] = {}
    # A source's name begins the asset keys that we give its tables, as a client's name does.
    taken = {table.client.identifier for table in tables}

    def name_for(schema: str) -> str:
        name = identifier(schema)
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    for table in tables:
        client = table.client
        source = found.setdefault(client.identifier, _source(client.identifier, client.schema_name))
        source["tables"].append(_table(table))
        if table.stream.history:
            source["tables"].append(_history(table))
    metrics = _listed_metrics(tables)
    for client, metric in metrics:
        found[client.identifier]["tables"].append(_metric(client, metric))
    for schema in sorted({t.client.union_schema for t in tables if t.client.union_schema}):
        name, streams = name_for(schema), dict[str, list[DbtTable]]()
        for table in tables:
            if table.client.union_schema == schema:
                streams.setdefault(table.stream.name, []).append(table)
        found[name] = _source(name, schema, [_union(name, each) for each in streams.values()])
        shared = [(client, metric) for client, metric in metrics if client.union_schema == schema]
        for metric in {metric.name: metric for _, metric in shared}.values():
            members = [client for client, each in shared if each is metric]
            found[name]["tables"].append(_metric_union(name, metric, members))
    for schema in sorted({table.client.etl_schema for table in tables}):
        name = name_for(schema)
        columns = dict.fromkeys(filter(None, _DELETED_ROWS), "")
        log = _node("deleted_rows", _DELETED_ROWS.get, columns, _meta([name, "deleted_rows"]))
        found[name] = _source(name, schema, [log])
    return {"version": 2, "sources": list(found.values())}


def _source(name: str, schema: str, tables: Iterable[Node] = ()) -> Node:
    # dbt puts quotes around a name, and does not double those inside it.
    return {"name": name, "schema": _literal(schema.replace('"', '""')), "tables": list(tables)}


def _table(table: DbtTable) -> Node:
    config = _meta(table.asset_key) | _freshness([table])
    node = _node(table.stream.name, table.describe(descriptions.of_table), table.columns, config)
    return _tested(node, table.key, ["unique", "not_null"])


def _history(table: DbtTable) -> Node:
    name = table.stream.history_table
    config = _meta([table.client.name, name], [table.asset_key]) | _freshness([table])
    return _node(name, table.describe(descriptions.of_history), table.history_columns, config)


def _union(source: str, members: Sequence[DbtTable]) -> Node:
    stream, key = members[0].stream, members[0].key
    node = _node(
        stream.name,
        lambda column: descriptions.of_union(stream.entry, column),
        wanted_types(member.union_columns for member in members),
        _meta([source, stream.name], [m.asset_key for m in members]) | _freshness(members),
    )
    if any(member.key != key for member in members):
        return node
    unique = {"name": f"unique_{source}_{stream.name}_key"}
    unique["column_name"] = f"""{CLIENT} || '/' || "{key}\""""
    return _tested(node, key, ["not_null"]) | {"data_tests": [{"unique": unique}]}


def _listed_metrics(tables: Sequence[DbtTable]) -> list[tuple[ClientConfig, Metric]]:
    """`--stream` leaves out a metric with the streams that it needs."""
    listed = {(table.client.name, table.stream.name) for table in tables}
    return [
        (client, metric)
        for client in {table.client.name: table.client for table in tables}.values()
        for metric in metrics_of(client)
        if all((client.name, stream.name) in listed for stream in needed_streams(client, metric))
    ]


def _metric(client: ClientConfig, metric: Metric) -> Node:
    return _node(metric.name, metric.describe, metric.types, _meta([client.name, metric.name]))


def _metric_union(source: str, metric: Metric, members: Sequence[ClientConfig]) -> Node:
    config = _meta([source, metric.name], [[client.name, metric.name] for client in members])
    describe = partial(descriptions.of_metric_union, metric)
    return _node(metric.name, describe, {CLIENT: "text"} | metric.types, config)


def _node(name: str, describe: Describe, columns: dict[str, str], config: Node) -> Node:
    def described(column: str) -> Node:
        text = describe(column)
        return {"description": _literal(as_markdown(text))} if text else {}

    listed = [
        {"name": _literal(column), **({"data_type": kind} if kind else {}), **described(column)}
        for column, kind in columns.items()
    ]
    return {"name": name, **described(""), "config": config, "columns": listed}


def _tested(node: Node, key: str, tests: list[str]) -> Node:
    checks = {"quote": True, "data_tests": tests}
    return node | {"columns": [c | checks if c["name"] == key else c for c in node["columns"]]}


def _meta(asset_key: list[str], made_from: Sequence[list[str]] = ()) -> Node:
    """dagster-dbt takes one key for a source, so the assets behind a view are listed separately."""
    deps = {"ixc_assets": {"deps": list(made_from)}} if made_from else {}
    return {"meta": {"dagster": {"asset_key": asset_key}, **deps}}


def _freshness(tables: Sequence[DbtTable]) -> Node:
    """Measured from the last successful sync, even if no row changed. A union uses its oldest one."""
    scheduled = [(table, cron) for table in tables if (cron := table.cron)]
    if not scheduled:
        return {"freshness": None}
    waits = (overdue_after(cron, each.client.hours_of(each.stream)) for each, cron in scheduled)
    minutes = max(waits) // timedelta(minutes=1)
    successes = ", ".join(
        f"coalesce((select last_success_at from {_quoted(table.client.etl_schema)}.stream_health "
        f"where client = '{table.client.name}' and stream = '{table.stream.name}'), 'epoch')"
        for table, _ in scheduled
    )
    return {
        "loaded_at_query": _literal(f"select least({successes})"),
        "freshness": {
            "warn_after": {"count": minutes, "period": "minute"},
            "error_after": {"count": 2 * minutes, "period": "minute"},
        },
    }


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _literal(text: str) -> str:
    """dbt renders every string here as Jinja, all of whose tags begin with a brace."""
    return text.replace("{", "{{ '{' }}")

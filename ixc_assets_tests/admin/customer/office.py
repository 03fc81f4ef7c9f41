"""An ISP with several streams, in which customer 1 makes the request and customer 2 must not notice."""

import json
import subprocess
import uuid
from decimal import Decimal

from ixc_assets import catalog
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import STAMP, row, sync_stream
from ixc_assets_tests.lifecycle import run

KEEPS_ALL = {"history": True, "keep_deleted": True}


class Office:
    def __init__(self, isp):
        self.isp = isp
        self.streams = {}
        self.tables = {}

    def add(self, name, rows, **settings):
        """`rows` are by key. A row of nobody comes last, so that a delete never empties the table."""
        entry = catalog.entry_for(
            settings.get("api_endpoint") or catalog.look_up(name)[1].api_endpoint
        )
        columns = dict.fromkeys((column for each in rows.values() for column in each), "")
        listed = [
            row(key, **{entry.pk_column: str(key)} | columns | {c: str(v) for c, v in each.items()})
            for key, each in (rows | {999: {}}).items()
        ]
        self.tables[name] = self.isp.ixc.add_table(entry.api_endpoint, listed)
        self.configure(name, **{"strategy": "full", "recheck": []} | settings)

    def configure(self, name, **settings):
        self.streams[name] = self.streams.get(name, {"name": name}) | settings
        self._write_config()

    def remove(self, name):
        del self.streams[name]
        self._write_config()

    def _write_config(self):
        self.isp.endpoint, *self.isp.more_endpoints = self.streams.values()
        self.isp.configure()

    def edit(self, name, key, **values):
        values = {column: str(value) for column, value in values.items()}
        self.tables[name].update(key, **values, **{STAMP: self.isp.ixc.now_as_text()})

    def sync(self, *names, **options):
        client = self.isp.client()
        return [
            sync_stream(client, stream, Run(uuid.uuid4().hex, (stream.name,), Options(**options)))
            for stream in client.streams
            if stream.name in (names or self.streams)
        ]

    def erase(self, *arguments, customer=1):
        return run(self.isp, "customer", "erase", str(customer), "--yes", *arguments)

    def export(self, customer=1):
        file = self.isp.folder / f"{customer}.json"
        self.said = run(self.isp, "customer", "export", str(customer), "--output", str(file))
        return json.loads(file.read_text(), parse_float=Decimal) if file.exists() else None

    def exported(self, stream, column, customer=1):
        sections = self.export(customer)["streams"].get(stream, {})
        return {name: [each[column] for each in rows] for name, rows in sections.items()}

    def values(self, table, column):
        found = self.isp.sql(f"SELECT {column} FROM ixc.{table} WHERE {column} IS NOT NULL")
        return sorted(each[column] for each in found)

    def dump(self):
        """The whole database, with the planner's statistics."""
        statistics = self.isp.sql(
            "SELECT s::text FROM pg_stats s WHERE schemaname IN ('ixc', 'etl')"
        )
        dump = subprocess.check_output([find_binaries() / "pg_dump", self.isp.dsn], text=True)
        return "\n".join([dump, *(each["s"] for each in statistics)])

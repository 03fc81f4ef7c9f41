"""Several clients in one database, each with a `titulos` of its own in the simulator."""

import uuid
from copy import deepcopy

import yaml

from ixc_assets.config import load_config
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import HASH_KEY, sync_stream


class Neighbours:
    def __init__(self, isp):
        self.isp = isp
        self.clients = {}
        self.sources = {}
        self.listen = lambda event: isp.events.append(event)

    def add(self, name, rows, **settings):
        listing = f"titulos_{len(self.sources)}"
        self.sources[name] = self.isp.ixc.add_table(listing, rows)
        endpoint = {"name": "titulos", "api_endpoint": listing, "strategy": "delta"}
        if "mariadb" in self.isp.sources():
            endpoint["table"] = listing
        self.clients[name] = {
            "postgres_dsn": self.isp.dsn,
            "union_schema": "todos",
            "hash_key": HASH_KEY,
            **deepcopy(self.isp.sources()),
            "endpoints": [endpoint],
            **settings,
        }

    def endpoint(self, name):
        return self.clients[name]["endpoints"][0]

    def load(self):
        self.isp.config.write_text(yaml.safe_dump(self.clients))
        config = load_config(self.isp.config)
        for error in config.broken.values():
            raise error
        return config.clients

    def run(self, client):
        run = Run(uuid.uuid4().hex, ("titulos",), Options(accept_new_columns=True))
        return sync_stream(client, client.streams[0], run, self.listen)

    def sync(self, *names, **endpoint):
        """Gives each of them these settings first. Returns the last outcome."""
        for name in names:
            self.endpoint(name).update(endpoint)
        clients = self.load()
        return [self.run(clients[name]) for name in names][-1]

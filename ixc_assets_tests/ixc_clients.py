"""An `IxcClient` for an address, with no warehouse behind it."""

from contextlib import closing

import pytest
import yaml

from ixc_assets.config import load_config
from ixc_assets.errors import IxcAssetsError
from ixc_assets.sources.api.http.client import IxcClient, Query

ONE_ROW = Query((), "id", size=1)
LISTING = b'{"total": "1", "registros": [{"id": "1"}]}'


def lists(request):
    return 200, {}, LISTING


def configured(folder, base_url, **api):
    api = {"base_url": base_url, "token": "6:" + "ab" * 32, "backoff_factor": 0, **api}
    path = folder / "clients.yml"
    path.write_text(yaml.safe_dump({"acme": {"api": api, "endpoints": [{"name": "titulos"}]}}))
    return load_config(path).clients["acme"]


def ask(client, query=ONE_ROW, times=1):
    with closing(IxcClient(client.api, client.streams[0])) as ixc:
        return [ixc.list(query) for _ in range(times)][-1]


def failure(client, query=ONE_ROW):
    with pytest.raises(IxcAssetsError) as raised:
        ask(client, query)
    return raised.value

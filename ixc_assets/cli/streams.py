from ixc_assets import catalog
from ixc_assets.cli.terminal import print_json, print_table

_SHOWN = ("api_endpoint", "strategy", "description")
_IN_JSON = (
    *_SHOWN,
    "pk_column",
    "filter_prefix",
    "replication_key",
    "fields",
    "secrets",
    "personal",
)


def show_streams(as_json: bool) -> None:
    entries = catalog.entries().items()
    if as_json:
        print_json([{"name": n, **{key: getattr(e, key) for key in _IN_JSON}} for n, e in entries])
    else:
        rows = ([name, *(getattr(entry, key) for key in _SHOWN)] for name, entry in entries)
        print_table(("Name", "IXC endpoint", "Strategy", "Holds"), rows)

import ast
from pathlib import Path

import ixc_assets

LAYERS = ["catalog", "simulator", "config", "records", "ixc", "webhooks", "local_postgres"]
LAYERS += ["warehouse", "sync", "defs", "cli"]
LIBRARIES = {"dagster": {"defs", "cli"}, "httpx": {"ixc", "webhooks"}}
NEVER = {"ixc": {"warehouse", "psycopg2"}, "warehouse": {"ixc"}, "simulator": set(LAYERS[2:])}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                yield (prefix + alias.name).removeprefix("ixc_assets.").partition(".")[0]


def test_dependencies_point_one_way():
    for position, layer in enumerate(LAYERS):
        forbidden = {*LAYERS[position + 1 :], *NEVER.get(layer, ())}
        forbidden |= {library for library, users in LIBRARIES.items() if layer not in users}
        paths = list(Path(ixc_assets.__file__).with_name(layer).rglob("*.py"))
        assert paths
        for path in paths:
            assert not forbidden & set(imports(path)), path

"""The text of a config with one more client. It only adds lines, so every comment stays. Pure."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from ixc_assets.config.names import identifier

_OF_THE_WAREHOUSE = ("postgres_dsn", "etl_schema", "union_schema")
# With one of these, the new client would read another ISP's database, or trust its server.
_OF_ONE_ISP = {"mariadb", "tls_fingerprint"}


def with_client(text: str, template: str, name: str, base_url: str | None, variable: str) -> str:
    """`text` must be a block of clients. The new one shares what most of them share.

    `variable` has its token or, without a `base_url`, the address of its database.
    """
    root = yaml.compose(text, yaml.CBaseLoader)
    assert root
    events = list(yaml.parse(text, yaml.CBaseLoader))
    anchors = {
        _place(event): event.anchor
        for event in events
        if isinstance(event, yaml.CollectionStartEvent) and event.anchor
    }
    blocks = {key.value: block for key, block in root.value}
    clients = [block for key, block in blocks.items() if not key.startswith("x-")]
    of_clients = {_place(client) for client in clients}

    def shared(nodes: Iterable[yaml.Node]) -> dict[str, yaml.Node]:
        return {
            f"*{anchors[_place(node)]}": node
            for node in _usual(nodes, len(clients))
            if _place(node) in anchors.keys() - of_clients and not _OF_ONE_ISP & _keys(node)
        }

    bases = shared(base for each in clients for base in _bases(each))
    if not clients:
        bases = shared([each for each in blocks.values() if "endpoints" in _keys(each)][:1])
    inherited = {key for base in bases.values() for key in _keys(base)}
    api_bases = shared(b for api in _values(clients, "api") for b in _bases(api))
    endpoints = shared(_values(clients, "endpoints"))

    lines = [(0, f"{name}:"), *_merge(1, bases)]
    if "schema_name" in inherited:
        lines.append((1, f"schema_name: {identifier(name)}"))
    if "display_name" in inherited:
        lines.append((1, "display_name: null"))
    merged = [each for base in bases.values() for each in _with_bases(base)]
    if any("to" in _keys(report) for report in _values(merged, "report")):
        lines.append((1, "report: null"))
    for key in _OF_THE_WAREHOUSE:
        values = (n.value for n in _values(clients, key) if isinstance(n, yaml.ScalarNode))
        lines += [
            (1, f"{key}: {_scalar(value)}") for value in _usual(values, len(clients)) if value
        ]
    [defaults] = yaml.load(template, yaml.CBaseLoader).values()
    if "timezone" not in inherited:
        lines.append((1, f"timezone: {defaults['timezone']}  # the time zone of the IXC server"))
    if base_url:
        lines += [(1, "api:"), *_merge(2, api_bases)]
        lines += [(2, f"base_url: {_scalar(base_url)}"), (2, f"token: ${{{variable}}}")]
    else:
        if "api" in inherited:
            lines.append((1, "api: null"))
        lines += [(1, "mariadb:"), (2, f"dsn: ${{{variable}}}")]
    if endpoints:
        lines += [(1, f"endpoints: {alias}") for alias in endpoints]
    elif "endpoints" not in inherited:
        for key in sorted(
            defaults.keys() - {"api", "mariadb", "timezone", "endpoints", *inherited}
        ):
            lines.append((1, f"{key}: {defaults[key]}"))
        entries = re.findall(r"^    ( *[^ #\n].*)", template.partition("\n  endpoints:")[2], re.M)
        lines += [(1, "endpoints:"), *((2, line) for line in entries)]

    margin = root.value[0][0].start_mark.column
    nested = (b for b in blocks.values() if isinstance(b, yaml.MappingNode) and not b.flow_style)
    step = next((block.value[0][0].start_mark.column - margin for block in nested), 2)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    added = "".join(f"{' ' * (margin + depth * step)}{line}{newline}" for depth, line in lines)
    end = re.search(r"(?<=[\r\n])\.\.\.(?!\S)|\Z", text)
    assert end
    before, after = text[: end.start()], text[end.start() :]
    return before + newline * (1 if before.endswith(("\r", "\n")) else 2) + added + after


def _usual(found: Iterable[Any], clients: int) -> list[Any]:
    return [each for each, count in Counter(found).items() if count > clients / 2]


def _place(item: Any) -> tuple[int, int]:
    return item.start_mark.line, item.start_mark.column


def _values(blocks: Iterable[yaml.Node], name: str) -> Iterator[yaml.Node]:
    for block in blocks:
        if isinstance(block, yaml.MappingNode):
            yield from (value for key, value in block.value if key.value == name)


def _bases(block: yaml.Node) -> Iterator[yaml.Node]:
    for merged in _values([block], "<<"):
        yield from merged.value if isinstance(merged, yaml.SequenceNode) else [merged]


def _with_bases(block: yaml.Node) -> list[yaml.Node]:
    return [block, *(each for base in _bases(block) for each in _with_bases(base))]


def _keys(block: yaml.Node) -> set[str]:
    mappings = (each for each in _with_bases(block) if isinstance(each, yaml.MappingNode))
    return {key.value for each in mappings for key, _ in each.value}


def _merge(depth: int, aliases: Iterable[str]) -> list[tuple[int, str]]:
    names = ", ".join(aliases)
    return [(depth, f"<<: [{names}]" if "," in names else f"<<: {names}")] if names else []


def _scalar(value: str) -> str:
    is_plain = re.fullmatch(r"\$\{\w+\}|\w+", value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)

"""Decides whether each column from IXC is stored, with which type and under which name."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ixc_assets.catalog.entry import types_by_name
from ixc_assets.config.resolved import StreamConfig
from ixc_assets.errors import SourceError
from ixc_assets.records.privacy import is_secret
from ixc_assets.records.schema import schema_types

RESCUED = "_rescued"
VALID_FROM = "_valid_from"
VALID_TO = "_valid_to"
SYNCED_AT = "_synced_at"
DELETED_AT = "_deleted_at"
REPLACED_AT = "_replaced_at"
UNLISTED = "_unlisted"
MAX_COLUMNS = 1000

MAX_NAME_BYTES = 63
_RESERVED = {"", RESCUED, VALID_FROM, VALID_TO, SYNCED_AT, DELETED_AT, UNLISTED, "_client"}
_RESERVED |= {REPLACED_AT, "tableoid", "ctid", "xmin", "xmax", "cmin", "cmax"}
_DATES = ("date", "timestamp")


@dataclass(frozen=True)
class Column:
    ixc_name: str
    name: str
    type: str
    hashed: bool
    keeps_zeros: bool = False
    """Whether `007` does not fit. IXC may have text where MariaDB or another ISP showed a number."""


@dataclass(frozen=True)
class KnownTypes:
    """What a run knows of the types, apart from the settings and the catalog."""

    stored: Mapping[str, str]
    """The default types of earlier runs, by the column's name."""
    in_source: Mapping[str, str]
    """By IXC's spelling."""
    still_hashed: Collection[str]
    """The columns that stay text, because nothing can replace their hashes."""


_NO_TYPES = KnownTypes({}, {}, ())


class Columns:
    """A stream's columns. New ones are added as pages arrive, and an assigned name never changes."""

    def __init__(
        self,
        stream: StreamConfig,
        names: Mapping[str, str],
        taken: Collection[str] = (),
        types: KnownTypes = _NO_TYPES,
        withheld: Collection[str] = (),
    ) -> None:
        """`taken` are the columns that the user added.

        The `withheld` columns are not stored until the user accepts them.
        """
        self._withheld = withheld
        self._stream = stream
        self._taken = {*_RESERVED, *taken}
        self._still_hashed = types.still_hashed
        self._chosen_types = chosen_types(stream)
        self._in_catalog = types_by_name(stream.entry.columns)
        self._recognized_dates = date_columns(stream) | {
            name.lower() for name, kind in types.in_source.items() if kind in _DATES
        }
        self._types_of_new_columns = {
            **types_by_name(stream.entry.table_columns),
            **{ixc_name.lower(): kind for ixc_name, kind in types.in_source.items()},
            str(stream.replication_key).lower(): "timestamp",
            **self._in_catalog,
        }
        self.default_types = dict(types.stored)
        """The type that each column has if no setting gives one, by its name. It never changes."""
        self.unrecognized_dates: set[str] = set()
        """The date columns that the source takes for text, by IXC's name in lower case."""
        self._seen: set[str] = set()
        self.names = dict(names)
        """Every name ever given, by IXC's spelling, whether the column is still stored or not."""
        self.stored: dict[str, Column] = {}
        self.add([stream.pk_column, *names])

    @property
    def key(self) -> Column:
        return self.stored[self._stream.pk_column]

    def add(self, ixc_names: Iterable[str]) -> None:
        new = [ixc_name for ixc_name in dict.fromkeys(ixc_names) if ixc_name not in self._seen]
        self._seen.update(new)
        if len(self._seen) > MAX_COLUMNS:
            raise SourceError(
                f"IXC returned more than the limit of {MAX_COLUMNS:,} columns.",
                "Check that `api_endpoint` names an IXC table.",
            )
        kept = list(filter(self.keeps, new))
        # If IXC has both `Ativo` and `ativo`, then `ativo` keeps its name and `Ativo` gets a suffix.
        for ixc_name in sorted(kept, key=lambda ixc_name: (ixc_name != ixc_name.lower(), ixc_name)):
            if ixc_name not in self.names:
                self.names[ixc_name] = self._free_name(ixc_name)
        for ixc_name in kept:
            lower, name = ixc_name.lower(), self.names[ixc_name]
            if_new = self._types_of_new_columns.get(lower, "text")
            default = self.default_types.setdefault(name, if_new)
            kind = "text" if name in self._still_hashed else self._chosen_types.get(lower, default)
            is_inferred = lower not in self._chosen_types and lower not in self._in_catalog
            keeps_zeros = is_inferred and kind in ("bigint", "numeric")
            is_hashed = lower in self._stream.hash
            self.stored[ixc_name] = Column(ixc_name, name, kind, is_hashed, keeps_zeros)
            if kind in _DATES and lower not in self._recognized_dates:
                self.unrecognized_dates.add(lower)

    def keeps(self, ixc_name: str) -> bool:
        stream, name = self._stream, ixc_name.lower()
        if ixc_name in (stream.pk_column, stream.replication_key):
            return True
        if (
            name in stream.exclude
            or ixc_name in self._withheld
            or stream.omits_as_personal(ixc_name)
        ):
            return False
        if stream.fields is not None:
            return name in stream.fields
        return not is_secret(ixc_name, stream.entry)

    def _free_name(self, ixc_name: str) -> str:
        name = ixc_name.lower().replace("\0", "")
        taken = name in self._taken or name in self.names.values()
        if not taken and len(name.encode()) <= MAX_NAME_BYTES:
            return name
        suffix = "_" + hashlib.sha256(ixc_name.encode()).hexdigest()[:8]
        return name.encode()[: MAX_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix


def chosen_types(stream: StreamConfig) -> dict[str, str]:
    """The types that the stream's settings give, by IXC's name in lower case."""
    timestamp = str(stream.replication_key).lower()
    is_chosen = "replication_key" in stream.chosen
    in_catalog = types_by_name(stream.entry.columns).get(timestamp, "timestamp")
    return {
        **({timestamp: in_catalog} if is_chosen else {}),
        **schema_types(stream.model),
        **stream.types,
        **dict.fromkeys(stream.hash, "text"),
        stream.pk_column.lower(): "bigint",
    }


def date_columns(stream: StreamConfig) -> set[str]:
    """The lower-case names of the date columns, according to the catalog and the stream's types."""
    known = [(name, kind) for kind, names in stream.entry.columns.items() for name in names]
    given = [*schema_types(stream.model).items(), *stream.types.items()]
    typed = [*known, *given, (stream.replication_key or "", "timestamp")]
    return {name.lower() for name, kind in typed if kind in _DATES}

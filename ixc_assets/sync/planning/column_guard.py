"""Judges the columns that IXC lists before a row of theirs is stored. Pure."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ixc_assets.config import StreamConfig
from ixc_assets.errors import ConfigError, quoted, suggestion
from ixc_assets.records.columns import Columns
from ixc_assets.records.schema import schema_columns
from ixc_assets.warehouse.target.layout import Layout


def listed_before(layout: Layout) -> frozenset[str]:
    """A layout from `etl` version 0001 knows only the stored columns."""
    stored = (ixc_name for ixc_name, name in layout.names.items() if name not in layout.validated)
    return frozenset(layout.listed or stored)


def catalog_columns(stream: StreamConfig) -> frozenset[str]:
    return frozenset(name for names in stream.entry.columns.values() for name in names)


@dataclass(frozen=True)
class ColumnGuard:
    stream: StreamConfig
    layout: Layout
    accept_new_columns: bool = False
    command: str = ""

    def withheld(self, listed: Collection[str]) -> frozenset[str]:
        """Another source may have the private data in more columns, so its new ones must be accepted."""
        stream, layout = self.stream, self.layout
        has_private = stream.hash or stream.exclude or stream.personal == "exclude"
        if self.accept_new_columns or not has_private:
            return frozenset()
        found = set(layout.withheld)
        if layout.key and layout.source != stream.source:
            found |= set(listed) - listed_before(layout) - layout.names.keys()
        named = {*stream.hash, *(stream.fields or ()), *(each.column for each in stream.where)}
        named |= stream.keep_personal
        keeps = Columns(stream, {}).keeps
        return frozenset(
            name
            for name in found - {stream.pk_column, stream.replication_key}
            if keeps(name) and name.lower() not in named
        )

    def check(self, listed: Collection[str]) -> None:
        """For the survey and again for every page, since any reply may be the first with a row."""
        if listed:
            list(self.warnings(listed))
            self._refuse_renamed(listed)

    def warnings(self, listed: Collection[str]) -> Iterator[str]:
        """For settings that name a column which does not exist. Raises where that would do harm."""
        stream = self.stream
        seen = (*listed, *self.layout.listed, *self.layout.names, *catalog_columns(stream))
        known = {name.lower() for name in seen} | schema_columns(stream.model)
        settings = {
            "hash": stream.hash,
            "exclude": stream.exclude,
            "keep_personal": stream.keep_personal,
            "fields": stream.fields or (),
            "types": stream.types,
            "history": stream.history_columns or (),
            "indexes": stream.indexes,
        }
        for setting, names in settings.items():
            for name in sorted(set(names) - known) if listed else ():
                hint = suggestion(name, known)
                problem = f"`{setting}` names `{name}`, which IXC does not list.{hint}"
                # These typos would store private data, or lose history that cannot be recovered.
                if setting in ("hash", "keep_personal", "history") or (
                    setting == "exclude" and hint
                ):
                    raise ConfigError(problem, "Correct it, or remove it.")
                yield problem
        for setting in sorted({"fields", "history"} & stream.chosen):
            if omitted := set(filter(stream.omits_as_personal, settings[setting])) - stream.exclude:
                yield (
                    f"`{setting}` names {quoted(omitted)}, which `personal: exclude` leaves out. To "
                    "store a personal column, add it to `keep_personal` or `hash`."
                )
        if withheld := self.withheld(listed) & set(listed):
            yield (
                f"These columns came with a change of source, and are not stored because they may "
                f"hold private data: {quoted(withheld)}. Add the private ones to `hash` or `exclude`, "
                f"and then run {self.command}."
            )

    def _refuse_renamed(self, listed: Collection[str]) -> None:
        stream, layout = self.stream, self.layout
        private = stream.hash | stream.exclude
        # The catalog also has the columns that the API never lists, so it is not used for these.
        personal = {
            name.lower() for name in listed_before(layout) if stream.omits_as_personal(name)
        }
        if self.accept_new_columns or not (private or personal):
            return
        known = {*layout.listed, *layout.names}
        # Until a load has recorded what IXC lists, the catalog says what it should.
        expected = known if layout.listed else known | catalog_columns(stream)
        vanished = private & {name.lower() for name in expected} | personal
        vanished -= {name.lower() for name in listed}
        keeps = Columns(stream, {}, withheld=self.withheld(listed)).keeps
        unknown = [
            name
            for name in listed
            if name not in (known or expected) and keeps(name) and name.lower() not in private
        ]
        if not vanished & private:
            judged = stream.keep_personal | {name.lower() for name in catalog_columns(stream)}
            unknown = [name for name in unknown if name.lower() not in judged]
        if vanished and unknown:
            raise ConfigError(
                f"IXC no longer lists the private column {quoted(vanished)}, and now lists "
                f"{quoted(unknown)}, which may be the same data under a new name. No row was stored.",
                "Put the new name in `hash` or `exclude`, and remove the old one if it is there. "
                f"If the new columns are harmless, run {self.command}.",
            )

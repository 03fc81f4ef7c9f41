from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pydantic import BaseModel


class Stream:
    """Subclass this to give an endpoint a pydantic `schema`, and name it under `stream:`.

    The other attributes are the endpoint settings of `clients.yml`, which wins where both speak.
    """

    schema: ClassVar["type[BaseModel] | None"] = None

    name: ClassVar[str]
    api_endpoint: ClassVar[str]
    description: ClassVar[str]
    strategy: ClassVar[str]
    pk_column: ClassVar[str]
    filter_prefix: ClassVar[str]
    replication_key: ClassVar[str]
    page_size: ClassVar[int]
    fields: ClassVar[Sequence[str]]
    exclude: ClassVar[Sequence[str]]
    hash: ClassVar[Sequence[str]]
    types: ClassVar[Mapping[str, str]]
    history: ClassVar[bool | Mapping[str, Sequence[str]]]
    reconcile: ClassVar[bool]
    lookback: ClassVar[timedelta | str]
    max_dead_letters: ClassVar[int]
    schedule: ClassVar[str]
    full_schedule: ClassVar[str]

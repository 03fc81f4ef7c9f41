from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pydantic import BaseModel


class Stream:
    """Subclass this to give an endpoint a pydantic `schema`, and name it under `stream:`.

    It may also set any endpoint setting. If `clients.yml` has the same setting, that value is used.
    """

    schema: ClassVar["type[BaseModel] | None"] = None

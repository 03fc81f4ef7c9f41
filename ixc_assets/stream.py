from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pydantic import BaseModel


class Stream:
    """Subclass this to give an endpoint a pydantic `schema`, and name it under `stream:`.

    It may also set any endpoint setting of `clients.yml`. If both set one, the YAML takes precedence.
    """

    schema: ClassVar["type[BaseModel] | None"] = None

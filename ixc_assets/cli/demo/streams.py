from pydantic import BaseModel

from ixc_assets import Stream


class ClienteSchema(BaseModel):
    """Customers with no e-mail become dead letters."""

    id: int
    email: str


class ClienteStream(Stream):
    name = "clientes"
    api_endpoint = "cliente"
    schema = ClienteSchema

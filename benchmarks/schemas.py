from datetime import date, datetime
from decimal import Decimal

from pydantic import BaseModel, Field

from ixc_assets import Stream


class Titulo(BaseModel):
    id: int
    id_cliente: int
    id_contrato: int | None
    status: str = Field(pattern="^[ARPC]$")
    valor: Decimal = Field(ge=0)
    valor_aberto: Decimal | None
    data_emissao: date | None
    data_vencimento: date | None
    documento: str | None
    ultima_atualizacao: datetime | None


class Impossible(BaseModel):
    id: int = Field(lt=0)


class TenFields(Stream):
    schema = Titulo


class RejectAll(Stream):
    schema = Impossible

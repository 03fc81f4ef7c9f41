"""The small tables that the others point to."""

from typing import NamedTuple

from ixc_assets.simulator.invented.billing import money


class City(NamedTuple):
    id: int
    name: str
    state_id: int
    ibge_code: str
    cep_prefix: str
    area_code: str
    branch: int


class InternetPlan(NamedTuple):
    id: int
    name: str
    cents: int
    weight: int


class Subject(NamedTuple):
    id: int
    name: str
    sector_id: int
    usual_hours: int


class Reason(NamedTuple):
    id: int
    name: str
    is_churn: bool
    weight: int


CITIES = (
    City(1, "São Paulo", 1, "3550308", "01001", "11", 1),
    City(2, "Guarulhos", 1, "3518800", "07010", "11", 1),
    City(3, "Santo André", 1, "3547809", "09010", "11", 1),
    City(4, "Poços de Caldas", 2, "3151800", "37701", "35", 2),
    City(5, "Maringá", 3, "4115200", "87013", "44", 3),
    City(6, "Pouso Alegre", 2, "3152501", "37550", "35", 2),
)
PLANS = (
    InternetPlan(1, "Fibra Básico 200 Mega", 7_990, 30),
    InternetPlan(2, "Fibra Família 500 Mega", 9_990, 42),
    InternetPlan(3, "Fibra Gamer 1 Giga", 14_990, 18),
    InternetPlan(4, "Rádio Rural 30 Mega", 11_900, 10),
)
INSTALLATION = Subject(1, "Instalação", 1, 72)
REPAIRS = (
    Subject(2, "Sem conexão", 2, 8),
    Subject(3, "Lentidão", 2, 24),
    Subject(4, "Mudança de endereço", 1, 96),
    Subject(5, "Troca de equipamento", 2, 48),
)
NON_PAYMENT = Reason(2, "Inadimplência", True, 30)
REASONS = (
    Reason(1, "Mudança de cidade", True, 20),
    NON_PAYMENT,
    Reason(3, "Preço", True, 22),
    Reason(4, "Qualidade do serviço", True, 12),
    Reason(5, "Troca de titularidade", False, 16),
)
TECHNICIANS = ("Bruno Tavares", "Carla Nogueira", "Diego Peixoto", "Elaine Furtado")
SELLERS = ("Gustavo Rezende", "Helena Prado", "Igor Sampaio")
_STATES = (("São Paulo", "SP"), ("Minas Gerais", "MG"), ("Paraná", "PR"))
_SECTORS = ("Instalação", "Suporte técnico", "Financeiro")
_BRANCHES = ("Matriz", "Minas", "Paraná")


def cities_of(branch: int) -> list[City]:
    return [city for city in CITIES if city.branch == branch]


def lookup_rows(timestamp: str) -> dict[str, list[dict[str, str]]]:
    """The filled-in values, by endpoint, in the order of their ids."""
    return {
        "uf": [{"nome": name, "sigla": code, "id_pais": "1"} for name, code in _STATES],
        "cidade": [
            {"nome": city.name, "uf": str(city.state_id), "cod_ibge": city.ibge_code}
            for city in CITIES
        ],
        "filial": [
            {
                "razao": "Provedor Exemplo Telecomunicações Ltda",
                "fantasia": f"Provedor Exemplo {name}",
                "email": f"filial{key}@example.com",
                "nfe_email_senha": f"pw-nfe-{key}",
                "cidade": str(seat.id),
                "cep": f"{seat.cep_prefix}-000",
                "ativo": "S",
            }
            for key, name in enumerate(_BRANCHES, 1)
            for seat in cities_of(key)[:1]
        ],
        "vendedor": [
            {"nome": name, "status": "A", "ultima_atualizacao": timestamp} for name in SELLERS
        ],
        "empresa_setor": [{"setor": name, "ativo": "S"} for name in _SECTORS],
        "fn_areceber_mot_cancelamento": [
            {
                "motivo": reason.name,
                "ativo": "S",
                "considerar_churn": "NS"[reason.is_churn],
                "inadimplencia": "NS"[reason == NON_PAYMENT],
            }
            for reason in REASONS
        ],
        "funcionarios": [
            {"funcionario": name, "ativo": "S", "filial_id": "1", "ultima_atualizacao": timestamp}
            for name in TECHNICIANS
        ],
        "vd_contratos": [
            {
                "nome": plan.name,
                "valor_contrato": money(plan.cents),
                "tipo": "I",
                "Ativo": "S",
                "ativo": "S",
                "id_filial": "1",
                "ultima_atualizacao": timestamp,
            }
            for plan in PLANS
        ],
        "su_oss_assunto": [
            {
                "assunto": subject.name,
                "setor_su_oss_chamado": str(subject.sector_id),
                "meta_horas_abertura": f"{subject.usual_hours}.00",
                "ativo": "S",
                "ultima_atualizacao": timestamp,
            }
            for subject in (INSTALLATION, *REPAIRS)
        ],
    }

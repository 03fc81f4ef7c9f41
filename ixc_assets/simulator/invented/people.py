"""Customers who do not exist."""

import unicodedata
from datetime import date, timedelta
from random import Random

from ixc_assets.simulator.invented.columns import ZERO_DATE
from ixc_assets.simulator.invented.lookups import City

_GIVEN_NAMES = {
    "F": ("Ana", "Conceição", "Débora", "Fátima", "Júlia", "Letícia", "Márcia", "Vitória"),
    "M": ("André", "Antônio", "Caio", "Fábio", "João", "José", "Luís", "Sebastião"),
}
_SURNAMES = (
    *("Araújo", "Assunção", "Barbosa", "Brandão", "Carvalho", "D'Ávila", "Falcão", "Gonçalves"),
    *("Guimarães", "Lima", "Magalhães", "Oliveira", "Pereira", "Santos", "Silva", "Simões"),
)
_STREETS = ("Rua das Acácias", "Avenida São João", "Travessa Ipê", "Rua do Comércio", "Rua Paraná")
_DISTRICTS = ("Centro", "Jardim América", "Vila Esperança", "São José", "Boa Vista")
_BAD_DATES = (ZERO_DATE, "0001-01-00", "1985-02-30", "")


def customer(rng: Random, key: int, since: date, city: City) -> dict[str, str]:
    sex = rng.choice("FM")
    name = " ".join([rng.choice(_GIVEN_NAMES[sex]), *rng.sample(_SURNAMES, 2)])
    born = since - timedelta(days=rng.randrange(18 * 365, 75 * 365))
    phone = f"({city.area_code}) 9{rng.randrange(10**4):04}-{rng.randrange(10**4):04}"
    return {
        "razao": name.upper() if rng.random() < 0.3 else name,
        "Sexo": sex,
        "tipo_pessoa": "F",
        "cnpj_cpf": _cpf(rng),
        "data_nascimento": _BAD_DATES[key // 12 % 4] if key % 12 == 0 else born.isoformat(),
        "email": email(name, key),
        "hotsite_email": email(name, key),
        "senha": password(rng),
        "senha_hotsite_md5": "N",
        "telefone_celular": phone,
        "whatsapp": rng.choice([phone, ""]),
        "endereco": rng.choice(_STREETS),
        "numero": rng.choice([str(rng.randrange(1, 3000))] * 5 + ["S/N"]),
        "bairro": rng.choice(_DISTRICTS),
        "cep": f"{city.cep_prefix}{rng.choice(['-', ''])}{rng.randrange(1000):03}",
        "cidade": str(city.id),
        "uf": str(city.state_id),
        "filial_id": str(city.branch),
        "data_cadastro": since.isoformat(),
        "ativo": "S",
        "nacionalidade": "Brasileiro",
        "obs": rng.choice(["", "", "", "Portão azul.\r\nLigar antes.", "Prefere contato à tarde"]),
    }


def email(name: str, key: int) -> str:
    plain = unicodedata.normalize("NFKD", name.split()[0]).encode("ascii", "ignore").decode()
    return f"{plain.lower()}.{key}@example.com"


def password(rng: Random) -> str:
    return f"pw{rng.getrandbits(40):010x}"


def _cpf(rng: Random) -> str:
    digits = f"{rng.randrange(1, 10**9):09}"
    for _ in range(2):
        weighted = sum(weight * int(digit) for weight, digit in enumerate(reversed(digits), 2))
        digits += str(weighted * 10 % 11 % 10)
    if rng.random() < 0.25:
        return digits
    return f"{digits[:3]}.{digits[3:6]}.{digits[6:9]}-{digits[9:]}"

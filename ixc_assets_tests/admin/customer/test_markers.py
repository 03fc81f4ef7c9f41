"""A marker in every personal column of every stream of the catalog, for two customers."""

import re

from ixc_assets import catalog
from ixc_assets.admin.customer.links import LINKS
from ixc_assets.records.privacy import is_secret
from ixc_assets_tests.admin.customer.office import KEEPS_ALL

OF_NO_CUSTOMER = """assuntos caixas_ftth carteiras_cobranca cidades contas_pagar diagnosticos estados
    filiais fornecedores funcionarios motivos_cancelamento ordens_servico_eventos plano_contas
    plano_contas_sintetico planos planos_velocidade produtos setores usuarios vendedores""".split()  # noqa: SIM905


def marker(kind, owner):
    number = f"73737373{owner}"
    day = f"190{owner}-07-03"
    return {"text": f"zq{owner}zq", "date": day, "timestamp": f"{day} 00:00:00"}.get(kind, number)


def markers_in(text, owner):
    return re.findall(rf"zq{owner}zq|(?<![\d.])73737373{owner}|190{owner}-07-03", text)


def personal_columns(entry):
    spelled = (n for of in (*entry.columns.values(), *entry.table_columns.values()) for n in of)
    return [name for name in spelled if entry.is_personal(name) and not is_secret(name, entry)]


def planted(name, entry, key):
    """Odd keys are customer 1's. A reference that does not mean "belongs to" names the other one."""
    owner = 2 - key % 2
    values = {
        column: marker(entry.column_types[column.lower()], 3 if name in OF_NO_CUSTOMER else owner)
        for column in personal_columns(entry)
    }
    values |= {column: 3 - owner for column, parent in entry.references.items() if parent in LINKS}
    for link in LINKS.get(name, ()):
        if link.target == "id" and link.column != "id":
            values[link.column] = owner if link.parent == "clientes" else key
    return values


def test_only_that_customers_markers_leave_the_database(office):
    entries = catalog.entries()
    for name, entry in entries.items():
        keys = (1, 2) if name == "clientes" else (1, 2, 3, 4)
        keeps = {} if name in OF_NO_CUSTOMER else KEEPS_ALL
        office.add(name, {key: planted(name, entry, key) for key in keys}, **keeps)
    office.sync()
    office.isp.sql("ANALYZE")
    linked = [name for name in entries if name not in OF_NO_CUSTOMER]
    for name in linked:
        anonymous = dict.fromkeys(personal_columns(entries[name]), "")
        for key in (1, 2) if name == "clientes" else (3, 4):
            office.edit(name, key, **anonymous)
        if name != "clientes":
            office.tables[name].delete(1, 2)
    office.sync(*linked)

    exported = office.export()
    assert sorted(exported["streams"]) == linked
    assert (markers_in(str(exported), 2), markers_in(str(exported), 3)) == ([], [])
    with_values = {name for name in entries if personal_columns(entries[name])}
    assert {n for n in linked if markers_in(str(exported["streams"][n]), 1)} == with_values - {
        *OF_NO_CUSTOMER
    }
    before = office.dump().partition("PostgreSQL database dump complete")
    assert len(markers_in(str(exported), 1)) == len(markers_in(before[0], 1))
    assert markers_in(before[2], 1)

    said = office.erase()
    after = office.dump()
    assert markers_in(after, 1) == []
    rows = after.partition("PostgreSQL database dump complete")[0]
    for owner in (2, 3):
        assert sorted(markers_in(rows, owner)) == sorted(markers_in(before[0], owner))
    named = set(re.findall(r"ixc\.(\w+)", said.partition("could be linked")[2]))
    assert named <= set(OF_NO_CUSTOMER)
    assert named >= {"contas_pagar", "fornecedores", "funcionarios", "usuarios", "vendedores"}
    assert "plano_contas" in named
    assert "IXC still lists" not in said
    assert "left out" not in said

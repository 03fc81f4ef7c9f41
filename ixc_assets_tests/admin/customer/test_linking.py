import pytest

from ixc_assets_tests.admin.customer.office import KEEPS_ALL


def test_a_contract_that_changed_holder_is_divided_between_them(office):
    office.add("contratos", {10: {"id_cliente": 1, "obs": "ana", "avalista_1": 2}}, history=True)
    onus = {key: {"id_contrato": 10, "nome": f"ana {key}"} for key in (1, 2)}
    office.add("onus", onus, history=True)
    office.sync()
    office.edit("onus", 1, nome="in between")
    office.sync("onus")
    office.edit("contratos", 10, id_cliente=2, obs="bia")
    office.edit("onus", 1, nome="bia 1")
    office.sync()

    assert office.exported("contratos", "obs") == {"history": ["ana"]}
    assert office.exported("onus", "nome") == {"history": ["ana 1"]}
    assert office.exported("onus", "nome", 2) == {"current": ["bia 1"], "history": ["bia 1"]}
    assert "ixc.onus: 1 row (keys: 2)" in office.said
    # A version that lasted for long, and ended in the run that saw the new holder, was the old one's.
    office.isp.sql(
        """UPDATE ixc.onus_history SET _valid_from = _valid_from - interval '1 day',
               _valid_to = _valid_to - (nome = 'ana 1')::int * interval '1 day'
           WHERE nome IS DISTINCT FROM 'bia 1'"""
    )
    assert "may be another person's" in office.erase()
    assert office.values("contratos_history", "obs") == ["bia"]
    assert office.values("onus_history", "nome") == ["ana 2", "bia 1"]


def test_the_children_of_a_reused_id_go_to_neither_customer(office):
    office.add("ordens_servico", {7: {"id_cliente": 1, "mensagem": "ana"}}, keep_deleted=True)
    messages = {1: {"id_chamado": 7, "mensagem": "about ana"}}
    office.add("ordens_servico_mensagens", messages, keep_deleted=True)
    office.sync()
    order = office.tables["ordens_servico"].get(7)
    office.tables["ordens_servico"].delete(7)
    office.tables["ordens_servico_mensagens"].delete(1)
    office.sync()
    office.tables["ordens_servico"].put(order | {"id_cliente": "2", "mensagem": "bia"})
    office.sync()

    assert office.exported("ordens_servico", "mensagem") == {"reused": ["ana"]}
    assert "ana" not in str(office.export(2)["streams"])
    for customer in (2, 1):
        assert "ordens_servico_mensagens: 1 row (keys: 1)" in office.erase(customer=customer)
        assert office.values("ordens_servico_reused", "mensagem") == ["ana"][: customer - 1]
    assert office.values("ordens_servico_mensagens", "mensagem") == ["about ana"]


@pytest.mark.parametrize("keep_deleted", [True, False])
def test_an_earlier_customer_with_the_same_id_is_left_alone(office, keep_deleted):
    office.add("clientes", {1: {"cnpj_cpf": "old"}}, history=True, keep_deleted=keep_deleted)
    office.add("titulos", {5: {"id_cliente": 1, "obs": "old"}}, keep_deleted=True)
    office.sync()
    customer = office.tables["clientes"].get(1)
    office.tables["clientes"].delete(1)
    office.tables["titulos"].delete(5)
    office.sync()
    office.tables["clientes"].put(customer | {"cnpj_cpf": "new"})
    office.sync("clientes")
    office.edit("clientes", 1, cnpj_cpf="")
    office.sync("clientes")

    assert "old" not in str(office.export()["streams"])
    assert "ixc.titulos: 1 row (keys: 5)" in office.erase()
    assert office.values("clientes_history", "cnpj_cpf") == ["old"]
    assert office.values("titulos", "obs") == ["old"]


def test_links_work_under_other_names_hashes_and_types(office):
    invoices = {1: {"id_cliente": 1, "obs": "ana"}, 2: {"id_cliente": 2, "obs": "bia"}}
    receipts = {key: {"id_receber": key, "historico": f"receipt {key}"} for key in (1, 2)}
    office.add("faturas", invoices, api_endpoint="fn_areceber", hash=["id_cliente"], **KEEPS_ALL)
    office.add("titulos", invoices, types={"id_cliente": "text"}, where=["id > 1"])
    office.add("recebimentos", receipts, hash=["id_receber"], keep_deleted=True)
    office.add("movimentos_financeiros", receipts, types={"id_receber": "numeric"})
    files = {1: {"id_cliente": 1, "descricao": "rg"}, 2: {"id_cliente": 2, "descricao": "cnh"}}
    office.add("arquivos", files, api_endpoint="cliente_arquivos")
    office.sync()
    office.tables["recebimentos"].delete(1, 2)
    office.sync("recebimentos")
    office.remove("arquivos")

    assert {name: list(rows) for name, rows in office.export()["streams"].items()} == {
        "faturas": ["current", "history"],
        "recebimentos": ["archived"],
        "movimentos_financeiros": ["current"],
        "arquivos": ["current"],
    }
    assert office.exported("titulos", "obs", 2) == {"current": ["bia"]}
    said = office.erase("--stream", "recebimentos", "--stream", "arquivos")
    assert office.values("recebimentos", "historico") == ["receipt 2"]
    assert "ixc.arquivos: 1 row (descricao)" in said.partition("no run updates them")[2]


def test_each_table_that_could_not_be_linked_is_named_with_the_reason(office):
    contracts = {1: {"id_cliente": 1, "obs": "ana"}}
    office.add("contratos", contracts, history={"columns": ["obs"]})
    office.add("contratos_descontos", {1: {"id_contrato": 1, "descricao": "x"}}, keep_deleted=True)
    office.add("titulos", contracts, exclude=["id_cliente"])
    office.add("recebimentos", {1: {"id_receber": 1, "historico": "x"}})
    office.add("atendimentos_mensagens", {1: {"id_ticket": 1, "mensagem": "x"}})
    office.add("consumo_mensal", {1: {"id_login": 1}})
    office.add("contratos_acrescimos", {})
    office.tables["contratos_acrescimos"].clear()
    office.sync()
    office.edit("contratos", 1, obs="")
    office.sync("contratos")

    exported = office.export()
    assert exported["unlinked_tables"] == {
        "ixc.atendimentos_mensagens": "it needs the stream `atendimentos`, with a comparable `id`",
        "ixc.consumo_mensal": "it needs the stream `logins`, with a comparable `id`",
        "ixc.contratos_history": "`id_cliente` is not stored, or cannot be compared",
        "ixc.contratos_descontos": "`contratos` does not keep the rows that IXC has deleted",
        "ixc.titulos": "`id_cliente` is not stored, or cannot be compared",
        "ixc.recebimentos": "it needs `titulos`, which could not be linked",
    }
    assert exported["doubtful_rows"] == {"ixc.contratos_history": 1}
    assert list(exported["streams"]) == ["contratos", "contratos_descontos"]


@pytest.mark.parametrize("hashed", [[], ["username"]])
def test_a_login_keeps_its_old_name_while_sessions_need_it(office, hashed):
    names = {1: (1, "ana"), 2: (1, "shared"), 3: (2, "shared")}
    logins = {key: {"id_cliente": c, "login": name, "mac": "m"} for key, (c, name) in names.items()}
    office.add("logins", logins, history=True)
    sessions = {key: {"username": names[key][1], "framedipaddress": f"ip {key}"} for key in (1, 2)}
    office.add("conexoes", sessions, keep_deleted=True, hash=hashed)
    office.sync()
    for key in (1, 2):
        office.edit("logins", key, login="", mac="")
    office.sync("logins")

    said = office.erase()
    assert "keep `login`" in said
    assert "ixc.conexoes: 1 row (framedipaddress, username)" in said.partition("still lists")[2]
    assert office.values("logins_history", "mac") == ["m"]
    office.tables["conexoes"].delete(1, 2)
    office.sync("conexoes")
    office.erase()
    assert office.values("conexoes", "framedipaddress") == ["ip 2"]
    assert office.values("logins_history", "login") == ["shared", "shared"]
    assert "conexoes" not in office.export(2)["streams"]


def test_a_lead_who_became_the_customer_was_always_that_person(office):
    leads = {key: {"id_cliente": 0, "nome": f"lead {key}"} for key in (1, 2, 3)}
    office.add("contatos", leads, history=True)
    office.sync()
    earlier = office.tables["contatos"].get(3)
    office.tables["contatos"].delete(3)
    office.edit("contatos", 1, obs="called")
    office.edit("contatos", 2, id_cliente=2, nome="")
    office.sync()
    office.tables["contatos"].put(earlier)
    for key in (1, 2, 3):
        office.edit("contatos", key, id_cliente=1, nome="", obs="")
    office.sync()

    assert "ixc.contatos_history: 1 row (keys: 3)" in office.erase()
    assert office.values("contatos_history", "nome") == ["lead 2", "lead 3"]


def test_only_a_second_parent_that_is_another_customers_makes_a_row_doubtful(office):
    office.add("contratos", {key: {"id_cliente": c} for key, c in {1: 1, 2: 1, 3: 2}.items()})
    office.add("logins", {1: {"id_cliente": 1, "id_contrato": 1}})
    contracts = {1: 0, 2: 2, 3: 3, 4: 404}
    office.add("onus", {key: {"id_login": 1, "id_contrato": c} for key, c in contracts.items()})
    office.sync()
    assert office.exported("onus", "id") == {"current": [1, 2, 4]}
    assert "ixc.onus: 1 row (keys: 3)" in office.said

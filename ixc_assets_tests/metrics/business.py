"""An ISP's rows, with every column that the metrics read."""

from ixc_assets import catalog
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.common import PRICE_STREAMS
from ixc_assets.config.metrics import tables_before
from ixc_assets_tests.harness import build_metric, query

NO_DATE = "0000-00-00"
END_DATES = ("data_acesso_desativado", "data_cancelamento", "data_negativacao")
STREAMS = sorted({each.name for metric in METRICS.values() for each in metric.inputs} - {*METRICS})


def _zeros(columns):
    return dict.fromkeys(columns.split(), 0)


_ADJUSTMENT = _zeros("id_vd_contrato_produtos valor percentual") | {"data_validade": NO_DATE}
_USUAL = {
    "contratos": {"status": "A", "status_internet": "A", "data_ativacao": "2025-01-10"}
    | {"isentar_contrato": "N", "contrato_suspenso": "N", "endereco_padrao_cliente": "S"}
    | {"id_vd_contrato": 1, "id_cliente": 1, "id_filial": 1}
    | _zeros("motivo_cancelamento cidade id_vendedor")
    | dict.fromkeys(END_DATES, NO_DATE),
    "titulos": {"status": "A", "valor_aberto": "100.00"}
    | {"data_vencimento": "2020-01-10", "pagamento_data": NO_DATE, "parcela_proporcional": "N"}
    | {"liberado": "S", "estornado": "N", "titulo_renegociado": "N"}
    | {"id_contrato": 1, "id_cliente": 1, "filial_id": 1}
    | _zeros("valor_recebido id_contrato_avulso id_contrato_principal"),
    "planos_produtos": {"qtde": 1, "repetir": "S", "tipo_desconto": "V"}
    | _zeros("id_vd_contrato id_contrato valor_desconto_produto desconto_percentual")
    | _zeros("qtde_repeticoes_desconto_produto"),
    "contratos_descontos": _ADJUSTMENT,
    "contratos_acrescimos": _ADJUSTMENT | {"ativo": "S"},
    "contratos_servicos": {"status": "A", "repetir": "S", "tipo_acres_desc": "A"}
    | _zeros("valor_total valor_unitario quantidade"),
    "recebimentos": {"tipo_lanc": "R", "cancelamento": "N", "tipo_recebimento": "B"}
    | {"id_receber": 1, "filial_id": 1, "data": "2025-02-03"}
    | {"credito": "100.00", "valor_liquido_recebido": "100.00"},
    "ordens_servico": {"status": "F", "tipo": "C"}
    | dict.fromkeys(["id_cliente", "id_assunto", "id_tecnico", "id_filial", "id_cidade"], 1)
    | {"data_abertura": "2025-02-03 08:00:00", "data_fechamento": "2025-02-03 10:00:00"},
}


class Business:
    """Every stream is read in full, so the rows need no update timestamps."""

    def __init__(self, isp):
        self.isp, self.tables = isp, {}
        for name in STREAMS:
            self.tables[name] = isp.ixc.add_table(catalog.entries()[name].api_endpoint)
        self.endpoints, self._synced = {}, {}
        isp.settings["metrics"] = True

    def use(self, *names, **settings):
        for name in (*names, *settings):
            self.endpoints[name] = {"name": name, "strategy": "full", **settings.get(name, {})}
        self.isp.endpoint, *self.isp.more_endpoints = self.endpoints.values()
        self.isp.configure()

    def add(self, stream, **values):
        key = max(self.tables[stream].keys(), default=0) + 1
        row = {"id": key, **_USUAL.get(stream, {}), **values}
        self.tables[stream].put({name: str(value) for name, value in row.items()})
        return int(row["id"])

    def edit(self, stream, *keys, **values):
        for key in keys:
            self.tables[stream].update(key, **{name: str(v) for name, v in values.items()})

    def rows(self, stream):
        return self.tables[stream].rows()

    def sync(self, *names, **options):
        for name in names or self.endpoints:
            self.isp.sync(list(self.endpoints).index(name), **options)

    def build(self, name, **options):
        """After the tables that it reads, as in a run."""
        return self._build([name], **options)[name]

    def run(self, today, *names, **options):
        """Syncs the streams that have changed, and builds these metrics on that day."""
        for name, settings in self.endpoints.items():
            if (state := (settings, self.rows(name))) != self._synced.get(name):
                self.sync(name, **options)
                self._synced[name] = state
        return self._build(names, today=today)

    def _build(self, names, **options):
        client = self.isp.client()
        needed = {*names}.union(*(tables_before(client, METRICS[name]) for name in names))
        return {n: build_metric(client, METRICS[n], **options) for n in METRICS if n in needed}

    def table(self, name, columns="*"):
        found = query(self.isp.dsn, f"SELECT {columns} FROM ixc.{name} ORDER BY 1")
        return found if columns == "*" else [tuple(each.values()) for each in found]

    def by_key(self, name, columns):
        """The values of these columns, by the table's first column."""
        rows = self.table(name, f"{METRICS[name].period}, {columns}")
        return {first: tuple(rest) if rest[1:] else rest[0] for first, *rest in rows}

    def notes(self, name):
        """The notes of the latest row, by their code."""
        return {note["code"]: note for note in self.table(name)[-1]["_notes"] or ()}

    def contracts(self, count, **values):
        return [self.contract(**values) for _ in range(count)]

    def sell_one_plan(self, *more_streams):
        """For 100 a month, with the streams that MRR needs."""
        self.add("planos_produtos", id_vd_contrato=1, valor_unit="100.00")
        self.use("contratos", *PRICE_STREAMS, "contratos_servicos", *more_streams)

    def contract(self, **values):
        return self.add("contratos", **values)

    def invoice(self, **values):
        return self.add("titulos", **{"valor": values.get("valor_aberto", "100.00")} | values)

    def paid_invoice(self, due, paid_on=None, valor="100.00", **values):
        paid = {"status": "R", "valor_aberto": "0.00", "valor": valor, "valor_recebido": valor}
        return self.invoice(data_vencimento=due, pagamento_data=paid_on or due, **paid | values)

    def add_lookups(self):
        for name, counts, for_debt in (
            ("Preço", "S", "N"),
            ("Troca de titular", "N", "N"),
            ("Mudança", "S", "N"),
            ("Falta de pagamento", "S", "S"),
        ):
            flags = {"considerar_churn": counts, "inadimplencia": for_debt}
            self.add("motivos_cancelamento", motivo=name, **flags)
        for name, price in (("Fibra 300", "79.900000000"), ("Fibra 600", "109.90")):
            plan = self.add("planos", nome=name)
            for value, quantity in ((price, 1), ("7.45", 2)):
                self.add("planos_produtos", id_vd_contrato=plan, valor_unit=value, qtde=quantity)
        for name, hours in (("Instalação", 0), ("Sem conexão", 24)):
            self.add("assuntos", assunto=name, meta_horas_abertura=hours)
        for name in ("Ana Lima", "Bruno Reis"):
            self.add("funcionarios", funcionario=name)
            self.add("vendedores", nome=name)
        for name, company in (("Matriz", "Matriz Ltda"), ("", "Fibra Sul Ltda")):
            self.add("filiais", fantasia=name, razao=company)
        for name, state in (("Bom Jesus", "RS"), ("Bom Jesus", "SC"), ("Cascavel", "PR")):
            city = self.add("cidades", nome=name, uf=self.add("estados", sigla=state))
            self.add("clientes", cidade=city)

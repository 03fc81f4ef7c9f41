"""An ISP's rows, with every case that the metrics' rules tell apart."""

from datetime import date, datetime, time, timedelta
from random import Random

from ixc_assets import catalog
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config.metrics import tables_before
from ixc_assets_tests.harness import build_metric, query

NO_DATE = "0000-00-00"
STREAMS = sorted({each.name for metric in METRICS.values() for each in metric.inputs} - {*METRICS})


class Business:
    """Every stream is read in full, so the rows need no update timestamps."""

    def __init__(self, isp):
        self.isp, self.rng, self.tables = isp, Random(18), {}
        for name in STREAMS:
            self.tables[name] = isp.ixc.add_table(catalog.entries()[name].api_endpoint)
        self.endpoints = {}
        isp.settings["metrics"] = True

    def use(self, *names, **settings):
        for name in (*names, *settings):
            self.endpoints[name] = {"name": name, "strategy": "full", **settings.get(name, {})}
        self.isp.endpoint, *self.isp.more_endpoints = self.endpoints.values()
        self.isp.configure()

    def add(self, stream, **values):
        key = max(self.tables[stream].keys(), default=0) + 1
        self.tables[stream].put({name: str(v) for name, v in {"id": key, **values}.items()})
        return key

    def rows(self, stream):
        return self.tables[stream].rows()

    def sync(self, *names, **options):
        for name in names or self.endpoints:
            self.isp.sync(list(self.endpoints).index(name), **options)

    def build(self, name, **options):
        """After the tables that it reads, as in a run."""
        client = self.isp.client()
        before = tables_before(client, METRICS[name])
        for each in (each for each in METRICS if each in before):
            build_metric(client, METRICS[each], **options)
        return build_metric(client, METRICS[name], **options)

    def table(self, name, columns="*"):
        found = query(self.isp.dsn, f"SELECT {columns} FROM ixc.{name} ORDER BY 1")
        return found if columns == "*" else [tuple(each.values()) for each in found]

    def contract(self, **values):
        usual = {
            "status": "A",
            "status_internet": "A",
            "id_vd_contrato": 1,
            "data_ativacao": "2025-01-10",
            "motivo_cancelamento": 0,
        }
        dates = ["data_acesso_desativado", "data_cancelamento", "data_negativacao"]
        return self.add("contratos", **usual | dict.fromkeys(dates, NO_DATE) | values)

    def invoice(self, **values):
        usual = {"status": "A", "valor_aberto": "100.00", "data_vencimento": "2020-01-10"}
        flags = {"liberado": "S", "estornado": "N", "titulo_renegociado": "N"}
        return self.add("titulos", **usual | flags | {"id_contrato": 1} | values)

    def add_lookups(self):
        for name, counts in (("Preço", "S"), ("Troca de titular", "N"), ("Mudança", "S")):
            self.add("motivos_cancelamento", motivo=name, considerar_churn=counts)
        for name, price in (("Fibra 300", "79.900000000"), ("Fibra 600", "109.90")):
            plan = self.add("planos", nome=name)
            for value, quantity in ((price, 1), ("7.45", 2)):
                product = {"valor_unit": value, "qtde": quantity}
                self.add("planos_produtos", id_vd_contrato=plan, id_contrato=0, **product)
        for name in ("Instalação", "Sem conexão"):
            self.add("assuntos", assunto=name)
        for name in ("Ana Lima", "Bruno Reis"):
            self.add("funcionarios", funcionario=name)

    def work(self, first: date, last: date):
        day = first
        while day <= last:
            self._sign_up(day)
            self._change_a_contract(day)
            self._bill(day)
            self._serve(day)
            day += timedelta(days=1)

    def _sign_up(self, day):
        pick = self.rng.choice
        plan, status = pick([1, 2, 2, 0]), pick("AAAAAPD")
        key = self.contract(status=status, id_vd_contrato=plan, data_ativacao=day)
        products = [0, 1, 2, 3]
        if not plan or self.rng.random() < 0.3:
            own = {"valor_unit": "19.90", "qtde": pick([1, 3])}
            products += [self.add("planos_produtos", id_vd_contrato=plan, id_contrato=key, **own)]
        for stream in ("contratos_descontos", "contratos_acrescimos") * pick([0, 1, 2]):
            self.add(
                stream,
                id_contrato=key,
                id_vd_contrato_produtos=pick(products),
                valor=pick(["5.00", "30.00", "0.00"]),
                percentual="12.50",
                data_validade=pick([NO_DATE, day + timedelta(self.rng.randrange(40))]),
            )

    def _change_a_contract(self, day):
        pick = self.rng.choice
        cancelled = {
            "status": "I",
            "data_acesso_desativado": pick([str(day)] * 5 + [NO_DATE]),
            "data_cancelamento": str(day + timedelta(pick([0, 20]))),
            "motivo_cancelamento": pick("01239"),
        }
        reported = {"status": "N", "data_negativacao": str(day)}
        blocked = {"status_internet": pick(["CA", "CM", "FA"])}
        change = pick([cancelled, cancelled, blocked, blocked, reported, {"status": "A"}])
        contract = pick(self.rows("contratos"))
        if contract["status"] in "AI":
            self.tables["contratos"].update(int(contract["id"]), **change)

    def _bill(self, day):
        rng, pick = self.rng, self.rng.choice
        for _ in range(3):
            odd = [{"liberado": "N"}, {"estornado": "S"}, {"titulo_renegociado": "S"}]
            odd += [{"valor_aberto": "0.00"}, {"data_vencimento": NO_DATE}]
            usual = {
                "status": pick("AAAPRC"),
                "valor_aberto": f"{rng.randrange(100, 20_000) / 100:.2f}",
                "data_vencimento": day + timedelta(1),
                "id_contrato": rng.randrange(len(self.tables["contratos"]) + 1),
            }
            self.invoice(**usual | pick(odd + [{}] * 15))
            cents = rng.randrange(500, 20_000)
            self.add(
                "recebimentos",
                data=day,
                tipo_lanc=pick("RRRRT"),
                tipo_recebimento=pick(["B", "P", "XX"]),
                credito=f"{cents / 100:.2f}",
                valor_liquido_recebido=f"{(cents - 150) / 100:.2f}",
            )
        if rng.random() < 0.2:  # A reversal.
            self.tables["recebimentos"].delete(pick(self.tables["recebimentos"].keys()))

    def _serve(self, day):
        closed = datetime.combine(day, time(self.rng.choice([0, 12, 23])))
        self.add(
            "ordens_servico",
            status=self.rng.choice("FFFA"),
            data_abertura=closed - timedelta(minutes=30 * self.rng.randrange(-10, 200)),
            data_fechamento=closed,
            id_assunto=self.rng.randrange(3),
            id_tecnico=self.rng.randrange(3),
        )

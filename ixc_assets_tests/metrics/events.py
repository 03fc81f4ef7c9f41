"""Random days at an ISP. Each event changes IXC's rows, and writes what it meant in the ledger."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import count

from ixc_assets_tests.metrics.answers import day as day_of
from ixc_assets_tests.metrics.answers import monthly_price
from ixc_assets_tests.metrics.business import END_DATES, NO_DATE
from ixc_assets_tests.metrics.ledger import Ledger, Period

CUT_OFF, CANCELLED, REPORTED = END_DATES
CUSTOMERS = 12
WAYS_TO_RETURN = ["keep_dates", "restore_access", "clear_dates", "overwrite", "clear_and_overwrite"]
ORDINARY = """
    sign_up sign_up sign_up sign_up_ahead never_subscribe cancel cancel cancel_ahead report
    report_cancelled clear_the_name come_back come_back come_back_and_leave change_price
    add_product adjust add_service exempt suspend block move_plan move_branch move_city move_customer
""".split()  # noqa: SIM905
RESTATING = """
    sign_up_late cancel_late correct_start correct_end correct_reason delete
""".split()  # noqa: SIM905


class Events:
    """An event returns False if no contract can have it now."""

    def __init__(self, business, rng, first_day):
        self.business, self.rng, self.pick, self.day = business, rng, rng.choice, first_day
        self.ledger, self.happened, self.restated = Ledger(), Counter(), set()
        self._keys = count(1)
        business.add_lookups()
        for _ in range(CUSTOMERS - 3):
            business.add("clientes", cidade=rng.randint(1, 3))
        for _ in range(40):
            self.sign_up_late(200)
        for _ in range(6):
            self.cancel_late()

    def live_until(self, last, kinds):
        """Each kind is tried twice, on random days from the last run's to the one before `last`."""
        self.restated.clear()
        days = [self.day + timedelta(n) for n in range((last - self.day).days)]
        for self.day, kind in sorted((self.pick(days), kind) for kind in kinds * 2):
            self.happened[kind] += getattr(self, kind)() is not False
            self._serve()
            self._pay()
        self.day = last

    def _some(self, fits):
        """A contract whose latest period fits, and has been seen if it is a return."""
        latest = ((key, periods[-1]) for key, periods in self.ledger.periods.items())
        found = [(key, period) for key, period in latest if period.start and fits(period)]
        return self.pick(found or [(None, None)])

    def _running(self, days=0):
        return self._some(lambda p: p.start < self.day - timedelta(days) and not p.end)

    def _ended(self, fits=lambda period: True):
        return self._some(lambda p: p.end and p.end <= self.day and fits(p))

    def _edit(self, key, **values):
        self.business.edit("contratos", key, **values)

    def _edit_any(self, **values):
        self._edit(self._some(bool)[0], **values)

    def _days(self, most):
        return timedelta(self.rng.randint(1, most))

    def _row(self, key):
        return self.business.tables["contratos"].get(key)

    def _contract(self, **values):
        return self.business.contract(
            id=next(self._keys),
            id_cliente=self.rng.randint(1, CUSTOMERS),
            id_vd_contrato=self.pick([1, 2]),
            id_filial=self.pick([1, 2]),
            id_vendedor=self.rng.randrange(3),
            cidade=self.rng.randrange(4),
            endereco_padrao_cliente=self.pick("SN"),
            **values,
        )

    def sign_up(self, start=None):
        key = self._contract(data_ativacao=start or self.day, status=self.pick([*"A" * 15, ""]))
        self.ledger.periods[key] = [Period(start or self.day)]
        return key

    def sign_up_ahead(self):
        self.sign_up(self.day + self._days(45))

    def sign_up_late(self, most=70):
        self.restated.add(self.sign_up(self.day - self._days(most)))

    def never_subscribe(self):
        ended = {"status": self.pick("IN"), CUT_OFF: self.day, "motivo_cancelamento": 1}
        cases = [
            {"status": "P"},
            {"status": "D"},
            {"status": "I"},
            {"data_ativacao": NO_DATE},
            ended | {"data_ativacao": NO_DATE},
            ended | {"data_ativacao": self.day + timedelta(self.rng.randrange(3))},
        ]
        self._contract(**{"data_ativacao": self.day} | cases[self.happened["never_subscribe"] % 6])

    def cancel(self, shift=timedelta()):
        key, period = self._running(max(0, -shift.days))
        if not key:
            return False
        period.end, period.reason = self.day + shift, self.pick([None, 1, 2, 3, 4, 9])
        dates = [{CUT_OFF: period.end, CANCELLED: period.end + self._days(20)}]
        dates += [{CUT_OFF: period.end}, *([] if shift.days > 0 else [{CANCELLED: period.end}])]
        self._edit(key, status="I", motivo_cancelamento=period.reason or 0, **self.pick(dates))
        self.happened["cancel_again"] += len(self.ledger.periods[key]) > 1
        return key

    def cancel_ahead(self):
        return self.cancel(self._days(40))

    def cancel_late(self):
        self.restated.add(key := self.cancel(-self._days(50)))
        return key

    def report(self):
        key, period = self._running()
        period.end = period.reported = self.day
        self._edit(key, status="N", motivo_cancelamento=0, **{REPORTED: self.day})

    def report_cancelled(self):
        key, period = self._ended(lambda p: not p.reported)
        if not key:
            return False
        period.reported = self.day
        if period.is_seen_ended and key not in self.restated and self.rng.random() < 0.4:
            self._edit(key, **dict.fromkeys(END_DATES, NO_DATE))
        return self._edit(key, status="N", **{REPORTED: self.day})

    def clear_the_name(self):
        """The debt is paid, and the contract is only cancelled again."""
        key, _ = self._ended(lambda p: p.reported and p.end < p.reported and self._was_seen(p))
        return bool(key) and self._edit(key, status="I")

    def _was_seen(self, period):
        return period.is_seen_ended and (period.reported or date.min) < self.ledger.last_run

    def come_back(self):
        is_seen = self.rng.random() < 0.85
        key, period = self._ended(lambda p: self._was_seen(p) if is_seen else not p.is_seen_ended)
        if not key or key in self.restated or self._row(key)[CANCELLED] >= str(self.day):
            return False
        self._edit(key, status="A")
        if not is_seen:  # No run saw the cancellation, so nothing remembers it.
            period.end = period.reason = period.reported = None
            self._edit(key, **dict.fromkeys(END_DATES, NO_DATE))
            return self.happened.update(["come_back_unseen"])
        self.ledger.periods[key].append(Period())
        way = min(WAYS_TO_RETURN, key=lambda way: self.happened[way])
        if way == "restore_access":
            self._edit(key, **{CUT_OFF: NO_DATE})
        if "clear" in way:
            self._edit(key, motivo_cancelamento=0, **dict.fromkeys(END_DATES, NO_DATE))
        if "overwrite" in way:
            self._edit(key, data_ativacao=self.day)
        return self.happened.update([way])

    def come_back_and_leave(self):
        """Between two runs, so only the new activation shows that it returned."""
        key, _ = self._ended(lambda p: self._was_seen(p) and p.end < self.day - timedelta(2))
        if not key or key in self.restated:
            return False
        self.ledger.periods[key].append(Period(end=self.day, reason=1))
        dates = {"data_ativacao": self.day - timedelta(1), CUT_OFF: self.day, CANCELLED: self.day}
        return self._edit(key, status="I", motivo_cancelamento=1, **dates)

    def correct_start(self):
        key, period = self._some(bool)
        if len(self.ledger.periods[key]) > 1:
            return False
        period.start -= self._days(40)
        self._edit(key, data_ativacao=period.start)
        return self.restated.add(key)

    def correct_end(self):
        key, period = self._ended(lambda p: not p.reported)
        end = key and period.end + self.pick([-1, 1]) * self._days(35)
        if not key or not period.start < end <= self.day:
            return False
        period.end = end
        self._edit(key, **{CUT_OFF: end})
        return self.restated.add(key)

    def correct_reason(self):
        key, period = self._ended()
        if not key or (self._row(key)["status"] == "I" and period.reported):
            return False
        period.reason = self.pick([1, 2, 4])
        self._edit(key, motivo_cancelamento=period.reason)
        return self.restated.add(key)

    def delete(self):
        key, _ = self._some(bool)
        del self.ledger.periods[key]
        self.business.tables["contratos"].delete(key)
        self.restated.add(key)
        for stream in ("titulos", "recebimentos", "ordens_servico"):
            table = self.business.tables[stream]
            table.delete(self.pick(table.keys() or [0]))

    def change_price(self):
        price = f"{self.rng.randrange(6_000, 15_000) / 100:.2f}"
        self.business.edit("planos_produtos", self.pick([1, 3]), valor_unit=price)

    def add_product(self):
        self.business.add(
            "planos_produtos",
            id_contrato=self._some(bool)[0],
            id_vd_contrato=self.rng.randrange(3),
            valor_unit="19.99",
            qtde=self.pick([1, 3]),
            repetir=self.pick("SSSV"),
            tipo_desconto=self.pick("VP"),
            valor_desconto_produto=self.pick(["0.00", "4.00", "25.00"]),
            desconto_percentual=self.pick(["0.00", "33.33"]),
            qtde_repeticoes_desconto_produto=self.pick([0, 0, 3]),
        )

    def adjust(self):
        switches = {"contratos_descontos": {}, "contratos_acrescimos": {"ativo": self.pick("SSN")}}
        own = self.pick(self.business.rows("planos_produtos"))
        key = int(own["id_contrato"]) or self._some(bool)[0]
        for stream in self.rng.choices(list(switches), k=3):
            self.business.add(
                stream,
                id_contrato=key,
                id_vd_contrato_produtos=self.pick([0, own["id"], own["id"]]),
                valor=self.pick(["5.00", "30.00", "0.00"]),
                percentual="12.50",
                data_validade=self.pick([NO_DATE, self.day + self._days(40)]),
                **switches[stream],
            )

    def add_service(self):
        self.business.add(
            "contratos_servicos",
            id_contrato=self._some(bool)[0],
            status=self.pick("AAAI"),
            repetir=self.pick("SSSV"),
            tipo_acres_desc=self.pick("AD"),
            valor_total="11.10",
        )

    def exempt(self):
        self._switch("isentar_contrato")

    def suspend(self):
        self._switch("contrato_suspenso")

    def _switch(self, flag):
        """It ends for some of the contracts that had it."""
        for row in self.business.rows("contratos"):
            if row[flag] == "S" and self.rng.random() < 0.3:
                self._edit(int(row["id"]), **{flag: "N"})
        self._edit(self._running()[0], **{flag: "S"})

    def block(self):
        self._edit_any(status_internet=self.pick(["CA", "CM", "FA"]))

    def move_plan(self):
        self._edit_any(id_vd_contrato=self.pick([1, 2]))

    def move_branch(self):
        self._edit_any(id_filial=self.pick([1, 2]))

    def move_city(self):
        self._edit_any(cidade=self.rng.randrange(4), endereco_padrao_cliente=self.pick("SNN"))

    def move_customer(self):
        self.business.edit("clientes", self.rng.randint(1, CUSTOMERS), cidade=self.pick([1, 2, 3]))

    def bill(self, ixc):
        """Some of the active contracts, around the day."""
        odd = [{"liberado": "N"}, {"estornado": "S"}, {"titulo_renegociado": "S"}, {"status": "C"}]
        odd += [{"valor_aberto": "0.00"}, {"data_vencimento": NO_DATE}, {"status": ""}]
        for case in [*odd, {"parcela_proporcional": "S"}, *[{}] * 30]:
            row = self._row(self._running()[0])
            price = monthly_price(ixc, row) or "50.00"
            link = "id_contrato" + self.pick(["", "", "_avulso", "_principal"])
            usual = {
                "id_cliente": row["id_cliente"],
                "filial_id": self.rng.randrange(3),
                "data_vencimento": self.day + self._days(30) - timedelta(15),
            }
            amounts = {"valor": price, "valor_aberto": price}
            self.business.invoice(**usual | amounts | {"id_contrato": 0} | {link: row["id"]} | case)

    def _pay(self):
        invoice = self.pick(self.business.rows("titulos"))
        key, owed = int(invoice["id"]), Decimal(invoice["valor_aberto"])
        is_billed = invoice["liberado"] + invoice["estornado"] + invoice["titulo_renegociado"]
        if invoice["status"] not in ("A", "P") or not owed or is_billed != "SNN":
            return
        paid = self.pick([owed, owed, owed, min(owed, Decimal("20.00"))])
        cash = paid + self.pick([0, Decimal("1.50")])
        near_due = (day_of(invoice["data_vencimento"]) or self.day) + timedelta(
            self.pick([0, 1, 2])
        )
        paid_on = min(self.day, self.pick([near_due, self.day]))
        self.business.edit(
            "titulos",
            key,
            status="R" if paid == owed else "P",
            valor_aberto=owed - paid,
            valor_recebido=Decimal(invoice["valor_recebido"]) + cash,
            pagamento_data=paid_on,
        )
        odd = [{"tipo_lanc": "T"}, {"cancelamento": "S"}, {"id_receber": 0}, {"data": NO_DATE}]
        odd += [{"data": self.day + timedelta(900)}]
        usual = {
            "id_receber": key,
            "data": paid_on,
            "credito": paid,
            "valor_liquido_recebido": cash,
        }
        usual |= {"filial_id": self.rng.randrange(3), "tipo_recebimento": self.pick([*"BP", "XX"])}
        for case in [{}, self.pick(odd)][: self.pick([1, 2])]:
            self.business.add("recebimentos", **usual | case)

    def _serve(self):
        if self.rng.random() < 0.5:
            return
        closed = datetime.combine(self.day, time(self.pick([0, 12, 23])))
        customer = self.rng.randrange(CUSTOMERS)
        odd = [f"{NO_DATE} 00:00:00", closed + timedelta(60)]
        self.business.add(
            "ordens_servico",
            status=self.pick(["F", "F", "F", "A", "AG"]),
            tipo="C" if customer else "E",
            id_cliente=customer,
            data_abertura=closed - timedelta(minutes=30 * self.rng.randrange(-5, 100)),
            data_fechamento=self.pick([*odd, *[closed] * 12]),
            **{f"id_{name}": self.rng.randrange(3) for name in ("assunto", "tecnico", "filial")},
            id_cidade=self.rng.randrange(4),
        )

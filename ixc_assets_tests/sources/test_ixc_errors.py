import math
import ssl
from dataclasses import replace

import pytest
import trustme

from ixc_assets.errors import SourceError
from ixc_assets.simulator import Reply, Simulator, faults
from ixc_assets.sources.api.http.transport import MAX_REPLY_BYTES
from ixc_assets.sources.api.listing import Listing
from ixc_assets_tests.harness import NEEDS_EMAIL, free_port, is_page, row, rows

FINAL = {
    "`token`": faults.server_error(401),
    "web service access": faults.server_error(403),
    "allowed networks": faults.ip_blocked(),
    "time of day": faults.outside_hours(),
    "`api_endpoint`": faults.unavailable("fn_areceber"),
    "without column names": faults.unnamed_cells(),
    "redirects": faults.redirect("/elsewhere"),
    "method: POST": faults.server_error(404),
    "run again later": faults.rate_limited(3600),
    r"saying 'token \*\*\*'": Reply.of({"type": "error", "message": "token 6:" + "ab" * 32}),
    r"saying 'novo\\nerro'": Reply.of({"type": "error", "message": "novo\nerro"}),
}
LISTING = Reply.of({"total": "1", "registros": [{"id": "1"}]})
TRANSIENT = [
    ("HTTP 503", faults.server_error(503)),
    ("`max_concurrency`", faults.rate_limited(0)),
    ("`page_size`", faults.too_heavy()),
    ("`filter_prefix`", faults.too_heavy(500)),
    ("connection to IXC broke", faults.cut_connection()),
    ("connection to IXC broke", faults.truncated(LISTING)),
    ("not a listing", faults.garbled(LISTING)),
    *(
        ("not a listing", Reply(body))
        for body in (b"", b"{}", b"[]", b"null", b"<html>", b'{"total": "x"}', b"[" * 100_000)
    ),
    ("not a listing", Reply(b'{"total": 1, "registros": [["1"]]}')),
    ("from PHP, 'Notice: Undefined", Reply(b"Notice: Undefined index: x\n" + LISTING.body)),
]


def always(isp, reply):
    isp.ixc.intercept = lambda request: reply


@pytest.mark.parametrize("fix", FINAL)
def test_a_final_error_names_client_stream_and_fix_and_is_not_retried(isp, fix):
    always(isp, FINAL[fix])
    with pytest.raises(SourceError, match=f"^minha-empresa/titulos: .*{fix}"):
        isp.sync()
    assert len(isp.ixc.requests) == 1


@pytest.mark.parametrize(("cause", "reply"), TRANSIENT, ids=range(len(TRANSIENT)))
def test_a_transient_error_is_retried_and_is_never_an_empty_table(isp, cause, reply):
    isp.api["max_retries"] = 2
    isp.configure()
    isp.source.load(rows(3))
    always(isp, reply)
    with pytest.raises(SourceError, match=cause):
        isp.sync()
    assert len(isp.ixc.requests) == 3
    assert not isp.types()
    isp.on_request(is_page, lambda request: reply, times=2)
    assert isp.sync().table_rows == 3


def test_one_latin_1_byte_loads_as_a_replacement_character(isp):
    isp.source.load(rows(300, obs="ok"))
    isp.source.update(7, obs="JoXo")
    isp.sync()
    listed = [row(key, obs="JoXo" if key == 7 else "ok") for key in range(1, 301)]
    page = Reply(Reply.of({"total": "300", "registros": listed}).body.replace(b"X", b"\xe3"))
    isp.on_request(is_page, lambda request: page, times=math.inf)
    assert isp.sync(full=True).table_rows == 300
    assert isp.column("obs")[5:8] == ["ok", "Jo\ufffdo", "ok"]


def test_nested_json_keeps_its_numbers_and_loses_its_secrets_even_in_a_dead_letter(isp):
    plan = {"parcelas": 3, "gateway": [{"token": "canary"}]}
    log = 'enviado: {"login":"ana","senha":"canary"}'
    isp.source.load(
        [row(1, email="a@b", plano=plan, obs=log), row(2, email="", plano=plan, obs=log)]
    )
    isp.configure(types={"plano": "jsonb"})
    isp.use_schema(NEEDS_EMAIL)
    isp.sync()
    assert isp.column("plano") == [{"parcelas": 3, "gateway": [{}]}]
    assert isp.column("obs") == ['enviado: {"login":"ana"}']
    assert len(isp.letters()) == 1
    assert "canary" not in isp.everything_stored()


def test_a_count_with_no_rows_is_not_an_empty_table(isp):
    always(isp, Reply.of({"total": "7"}))
    with pytest.raises(SourceError, match="counts 7 rows but lists none"):
        isp.sync()


def test_retry_after_delays_every_request(isp):
    config = isp.client()
    listing = Listing(replace(config.api, max_retries=0), config.streams[0])
    always(isp, faults.rate_limited(200))
    with pytest.raises(SourceError):
        listing.survey()
    listing.close()
    assert 100 < listing.client.throttle.pause_s <= 200


def test_a_reply_past_the_size_limit_is_refused(isp):
    isp.api["max_retries"] = 0
    isp.configure()
    isp.on_request(bool, lambda _: Reply(b" " * (MAX_REPLY_BYTES + 1)), times=math.inf)
    with pytest.raises(SourceError, match="limit of 64 MB"):
        isp.sync()


def test_an_unreachable_server_names_base_url(isp):
    isp.api["base_url"] = f"http://127.0.0.1:{free_port()}"
    isp.configure()
    with pytest.raises(SourceError, match="Cannot connect.*`base_url`"):
        isp.sync()


def test_post_lists_without_writing(isp):
    isp.ixc.post_only = True
    isp.api["method"] = "post"
    isp.configure()
    isp.source.load(rows(3))
    assert isp.sync().table_rows == 3
    assert not isp.ixc.writes


def test_tls_is_verified_and_ca_bundle_trusts_a_private_certificate(isp):
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(isp.folder / "ixc.pem")
    with Simulator(tls=context) as secure:
        secure.add_table("fn_areceber", rows(2))
        isp.api["base_url"] = secure.base_url
        isp.configure()
        with pytest.raises(SourceError, match="`ca_bundle`"):
            isp.sync()
        assert not secure.requests
        isp.api["ca_bundle"] = "ixc.pem"
        isp.configure()
        assert isp.sync().table_rows == 2


def test_any_listing_works_from_yaml_alone(isp):
    isp.ixc.add_table(
        "nova_tabela", [{"codigo": "4", "cep": "01001000"}], key="codigo", prefix="base"
    )
    isp.configure(
        api_endpoint="nova_tabela", pk_column="codigo", filter_prefix="base", strategy=None
    )
    isp.sync()
    assert isp.sql("SELECT codigo, cep FROM ixc.titulos") == [{"codigo": 4, "cep": "01001000"}]

import pytest

from ixc_assets.config import load_config
from ixc_assets.config.addresses import Mailbox, SmtpServer, smtp_url
from ixc_assets.config.new_project import write_project
from ixc_assets.monitoring.mail_rules import config_fault

SHARED = """
x-mail: &mail {from: r@example.com, smtp_url: "smtp://u:secret@localhost", prepared_by: Ana}
x-client: &client
  api: {base_url: ixc.test, token: "1:x"}
  metrics: true
  endpoints: [contratos]
"""


def load(tmp_path, **clients):
    blocks = "".join(f"{name}: {{<<: *client, {more}}}\n" for name, more in clients.items())
    (tmp_path / ".env").write_text("OWNERS=x@example.com, dono@example.com")
    (tmp_path / "clients.yml").write_text(SHARED + blocks)
    return load_config(tmp_path / "clients.yml")


def report(settings):
    return f"report: {{<<: *mail, {settings}}}"


def test_the_block_is_read_and_its_secrets_stay_out_of_reprs(tmp_path):
    block = report("""to: ['"Silva, João" <Dono@example.com>'], logo: img/a.png, day: 31""")
    client = load(tmp_path, a=f'display_name: "Fibra\\n Já", {block}').clients["a"]
    assert client.display_name == "Fibra Já"
    assert client.report.recipients == {
        "dono@example.com": Mailbox("Dono@example.com", "Silva, João")
    }
    assert (client.report.logo, client.report.day) == (tmp_path / "img/a.png", 31)
    assert "secret" not in repr(client)
    assert "example.com" not in repr(client)


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://mail.test", SmtpServer("mail.test", 587, False, "", "")),
        ("SMTPS://a@b.c:p@:/%25@Mail.test/", SmtpServer("mail.test", 465, True, "a@b.c", "p@:/%")),
        ("smtp://a%40b:p@[::1]:25", SmtpServer("::1", 25, False, "a@b", "p")),
    ],
)
def test_the_forms_of_smtp_url(url, server):
    assert smtp_url(url) == server


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("smtp_url: '${SMTP_URL}'", "line 7: a.report.smtp_url: SMTP_URL is not set"),
        ("smtp_url: 'https://u:secret@mail.test'", "not a mail server's address"),
        ("smtp_url: 'smtp://u:secretã@mail.test'", "only ASCII"),
        ("to: [dono@example.com], from: null", "a.report.from: this setting is required"),
        ('to: ["dono@example.com\\nBcc: x@example.com"]', "a.report.to[0]: this is not one"),
        ("to: ['A <a@example.com>, B <b@example.com>']", "not one mail address"),
        ("to: [dono@example.com], day: 32", "a.report.day"),
        ("form: r@example.com", "Did you mean `from`?"),
    ],
)
def test_a_mistake_stops_only_the_mail(tmp_path, settings, message):
    client = load(tmp_path, a=report(settings)).clients["a"]
    assert message in (fault := config_fault(client))
    assert "secret" not in fault
    assert "dono@" not in fault
    assert client.report.prepared_by == "Ana"


@pytest.mark.parametrize(
    "other",
    [
        report("to: [DONO@Example.com]"),
        report("to: 'Dono <dono@example.com>'"),
        report("to: '${OWNERS}'"),
        report("to: *owners"),
        report("to: [not an address, 'dono@example.com; z@example.com']"),
        report("to: [dono@example.com]") + ", enabled: false",
        report("to: [dono@example.com]") + ", timezone: Mars",
    ],
)
def test_an_owner_of_two_clients_stops_the_mail_of_both(tmp_path, other):
    config = load(tmp_path, a=report("to: &owners [a@example.com, dono@example.com]"), b=other)
    fault = config_fault(config.only("a").clients["a"])
    assert "another client has " in fault
    assert "address 2 of `to`" in fault
    assert "@" not in fault
    assert "b" in config.broken or config_fault(config.clients["b"])


def test_copies_may_be_shared_but_may_not_go_to_another_clients_owner(tmp_path):
    config = load(
        tmp_path,
        a=report("to: [a@example.com], copy_to: [c@example.com]"),
        b=report("to: [], copy_to: [c@example.com]"),
        c=report("to: [z@example.com], copy_to: [c@example.com, a@example.com]"),
        d=report("copy_to: [c@example.com]"),
    )
    a, b, c, d = config.clients.values()
    assert (config_fault(a), config_fault(b)) == (None, None)
    assert "address 2 of `copy_to`" in config_fault(c)
    assert ([*b.report.recipients], d.report.recipients) == (["c@example.com"], {})


@pytest.mark.parametrize(
    ("to", "prepared_by"), [("to: [dono@example.com]", None), ("day: 5", "Ana")]
)
def test_a_new_client_inherits_no_name_or_owner(tmp_path, monkeypatch, to, prepared_by):
    path = tmp_path / "clients.yml"
    path.write_text(
        f"{SHARED}x-base: &base {{display_name: Norte, {report(to)}}}\n"
        "x-all: &all {<<: [*client, *base]}\na:\n  <<: *all\n"
    )
    monkeypatch.setenv(write_project(path, "b", "b.test").variable, "1:x")
    new = load_config(path).clients["b"]
    assert (new.display_name, new.report.to, new.report.prepared_by) == ("b", None, prepared_by)
    assert new.metrics


def test_a_logo_in_the_home_of_an_unknown_user_stops_no_sync(tmp_path):
    client = load(tmp_path, a=report("logo: ~no-user/a.png")).clients["a"]
    assert client.report.logo == tmp_path / "~no-user/a.png"

import codecs
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from ixc_assets.config import load_config
from ixc_assets.config.new_project import write_project
from ixc_assets.errors import ConfigError

CONFIG = """\
# São Paulo
x-shared: &shared
  postgres_dsn: host=warehouse dbname=ixc  # ours
  endpoints: [clientes, titulos]
norte-fibra:
  <<: *shared
  api:
    base_url: norte.example.com
    token: ${IXC_TOKEN_SUL}
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / ".env").write_bytes(b"# ours\r\nIXC_TOKEN_SUL=1:norte")
    return tmp_path / "clients.yml"


def add(path, name="sul", base_url="sul.example.com"):
    written = write_project(path, name, base_url)
    empty = f"{written.variable}=".encode()
    secret = b"2:sul" if base_url else f"mariadb://leitor@{name}.invalid".encode()
    written.secrets.write_bytes(written.secrets.read_bytes().replace(empty, empty + secret))
    config = load_config(path)
    assert not config.broken
    return config.clients[name]


@pytest.mark.parametrize(
    ("bom", "encoding", "newline", "indent"),
    [
        (b"", "utf-8", "\n", "  "),
        (codecs.BOM_UTF8, "utf-8", "\r\n", "    "),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n", "  "),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n", "   "),
    ],
)
def test_a_client_is_added_in_the_files_own_style(path, bom, encoding, newline, indent):
    def styled(text):
        return text.replace("  ", indent).replace("\n", newline).encode(encoding)

    path.write_bytes(bom + styled(CONFIG.rstrip()))
    path.chmod(0o640)
    client = add(path)
    block = f"""
sul:
  <<: *shared
  timezone: America/Sao_Paulo@# the time zone of the IXC server
  api:
    base_url: "{client.api.base_url}"
    token: ${{IXC_TOKEN_SUL_2}}
"""
    added = styled(block).decode(encoding).replace("@", "  ").encode(encoding)
    assert path.read_bytes() == bom + styled(CONFIG) + added
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert path.with_name(".env").read_bytes().endswith(b"\r\nIXC_TOKEN_SUL_2=2:sul\r\n")
    assert client.api.token != load_config(path).clients["norte-fibra"].api.token


@pytest.mark.parametrize(
    ("old", "new", "shares_streams"),
    [
        ("  endpoints:", "  schema_name: ixc\n  endpoints:", True),
        ("SUL}\n", "SUL}\n...\n# the end\n", True),
        (
            "  <<: *shared",
            "  postgres_dsn: host=warehouse\n  endpoints: &all [clientes, titulos]",
            True,
        ),
        ("  <<: *shared", "  postgres_dsn: host=warehouse\n  endpoints: [clientes]", False),
    ],
)
def test_a_client_shares_the_warehouse_and_the_anchors_of_the_others(
    path, old, new, shares_streams
):
    path.write_text(CONFIG.replace(old, new))
    client = add(path)
    assert (client.dsn["host"], client.schema_name) == ("warehouse", "sul")
    assert (len(client.streams) == 2) == shares_streams


def test_without_a_shared_list_a_client_has_the_same_streams_as_the_first_one(path):
    write_project(path, "norte", "norte.example.com")
    path.write_text(path.read_text().replace("${IXC_TOKEN}", "1:norte"))
    added, first = add(path), load_config(path).clients["norte"]
    assert [(s.name, s.fields, s.exclude) for s in added.streams] == [
        (s.name, s.fields, s.exclude) for s in first.streams
    ]
    assert added.metrics == first.metrics


def test_each_client_has_one_source_with_its_own_variable_and_the_same_streams(path):
    clients = [add(path, "norte", None), add(path), add(path, "leste", None)]
    assert [(bool(each.api), each.mariadb and each.mariadb.dsn.host) for each in clients] == [
        (False, "norte.invalid"),
        (True, None),
        (False, "leste.invalid"),
    ]
    assert len({(each.metrics, *(s.name for s in each.streams)) for each in clients}) == 1


def test_a_client_of_the_database_never_inherits_another_isps_api(path):
    path.write_text(
        CONFIG.replace("  endpoints:", "  api: {base_url: a, token: '1:a'}\n  endpoints:")
    )
    client = add(path, base_url=None)
    assert (client.api, client.dsn["host"], len(client.streams)) == (None, "warehouse", 2)


def test_a_client_never_inherits_another_isps_database(path):
    path.write_text(CONFIG.replace("  endpoints:", "  mariadb: {dsn: 'mysql://a@b'}\n  endpoints:"))
    assert add(path).mariadb is None


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (CONFIG, None, "To add an ISP"),
        (CONFIG, "norte-fibra", "already has the client"),
        (CONFIG, "Norte_Fibra", "too similar"),
        (CONFIG, "x-sul", "must not start with x-"),
        (CONFIG, "etl", "already has another use"),
        (CONFIG + "  [", "sul", "not valid YAML"),
        ('{"norte": {"endpoints": ["clientes"]}}', "sul", "was not changed"),
    ],
)
def test_a_refusal_changes_no_file(path, content, name, message):
    path.write_text(content)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(ConfigError, match=message):
        write_project(path, name, "sul.example.com")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_clients_that_are_added_at_once_through_a_link_are_all_kept(path):
    path.symlink_to(path.with_name("real.yml"))
    names = [f"isp-{number}" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        written = list(pool.map(lambda name: write_project(path, name, "example.com"), names))
    assert (sorted(load_config(path).without_secrets), path.is_symlink()) == (names, True)
    assert len({each.variable for each in written}) == 6

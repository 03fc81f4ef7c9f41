import pytest

from ixc_assets import catalog
from ixc_assets.config import load_config


@pytest.fixture
def streams(tmp_path):
    path = tmp_path / "clients.yml"
    path.write_text(
        f"isp:\n  api: {{base_url: ixc.example.com, token: '6:{'ab12' * 16}'}}\n"
        f"  endpoints: [{', '.join(catalog.entries())}]\n"
    )
    return load_config(path).clients["isp"].streams


def test_every_catalog_name_is_a_whole_entry_with_a_safe_default(streams):
    assert len(streams) == 35
    deltas = {stream.name for stream in streams if stream.strategy == "delta"}
    assert deltas == {"clientes", "contratos", "ordens_servico", "atendimentos", "logins"}
    for stream in streams:
        known = {name for columns in stream.entry.columns.values() for name in columns}
        assert {stream.pk_column, *stream.entry.personal, *(stream.fields or ())} <= known
        assert not catalog.is_action(stream.api_endpoint)

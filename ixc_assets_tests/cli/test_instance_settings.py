from pathlib import Path

import pytest
import yaml

from ixc_assets.cli.instance_settings import install_settings, missing_settings
from ixc_assets_tests import released

ROOT = Path(__file__).parents[2]
RELEASED = (Path(released.__file__).with_name("v0002") / "dagster.yaml").read_text()


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path))
    return tmp_path / "dagster.yaml"


def test_a_released_file_is_replaced(file):
    file.write_text(RELEASED)
    assert "will replace it" in missing_settings()
    install_settings()
    assert (file.read_text(), missing_settings()) == ((ROOT / "dagster.yaml").read_text(), None)


@pytest.mark.parametrize(
    "sections", [["concurrency", "runs"], ["run_queue"], ["run_coordinator", "config"]]
)
def test_an_edited_file_is_kept_and_the_lines_to_add_fit_it(file, sections):
    def nested(settings):
        for section in reversed(sections):
            settings = {section: settings}
        return settings

    file.write_text(edited := yaml.safe_dump(nested({"max_concurrent_runs": 12})))
    install_settings()
    assert file.read_text() == edited
    limits = [{"key": "ixc/long", "limit": 9}, {"key": "ixc/bulk", "limit": 6}]
    threads = {"schedules": {"use_threads": True, "num_workers": 4}}
    lines = yaml.safe_load(missing_settings().partition("\n")[2])
    assert lines == nested({"tag_concurrency_limits": limits}) | threads


def test_the_file_for_celery_lacks_nothing(file):
    file.write_text((ROOT / "deploy" / "celery" / "dagster.yaml").read_text())
    assert missing_settings() is None


def test_check_gives_the_lines_to_add_and_passes(isp, file):
    file.write_text(RELEASED + "# Mine.\n")
    checked = isp.cli("check")
    assert (checked.returncode, "- key: ixc/long" in checked.stdout) == (0, True)

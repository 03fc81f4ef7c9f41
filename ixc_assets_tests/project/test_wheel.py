"""The built wheel, run away from the checkout. Its dependencies are borrowed, to save the download."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

from ixc_assets_tests.services import asset_names, serving

ROOT = Path(__file__).parents[2]


def test_every_dependency_has_a_lower_bound_for_make_lowest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert [each for each in project["dependencies"] if ">=" not in each] == []


def test_demo_init_and_dev_work_from_the_wheel(postgres, dagster_storage, tmp_path):
    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    environment = tmp_path / "venv"
    venv.create(environment, symlinks=True)
    python, command = environment / "bin" / "python", environment / "bin" / "ixc-assets"
    [wheel] = tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    [site] = environment.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(site) in run(python, "-c", "import ixc_assets; print(ixc_assets.__file__)")

    summary = run(command, "demo", "--no-ui")
    assert re.search(r"clientes +full +4\d\d .* 8 ", summary)
    assert re.search(r"titulos +delta .* 3 +[\d,]+ +0 .* ok", summary)
    assert not Path(os.environ["IXC_ASSETS_HOME"], "demo").exists()
    assert str(tmp_path / "demo-report.html") in summary
    report = (tmp_path / "demo-report.html").read_text("utf-8")
    assert not re.search("Sem dados|Pode estar|desatualizado|em andamento", report)

    run(command, "init", "--base-url", "http://127.0.0.1:9")
    with serving([command, "dev"], tmp_path, IXC_TOKEN="1:abc") as url:
        assert "minha-empresa/ordens_servico" in asset_names(url)

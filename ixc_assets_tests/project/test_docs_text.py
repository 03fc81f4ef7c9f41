"""The manual agrees with the source and with itself. test_docs.py runs its examples."""

import ast
import re

import yaml

from ixc_assets import catalog
from ixc_assets.config import settings
from ixc_assets_tests.project.manual import PAGES, ROOT

LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]+))?\)")


def strings_of_the_source():
    trees = (ast.parse(path.read_text()) for path in ROOT.glob("ixc_assets/**/*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    return "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))


def message_rows(page):
    """Each message with its explanation, without the tables' headers."""
    return re.findall(r"^\| (.+?) \| (.+) \|\n(?!\|---)", PAGES[page].read_text(), re.M)


def anchors(path):
    prose = re.sub(r"```.*?```", "", path.read_text(), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose.lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_setting_is_documented():
    manual = PAGES["configuration.md"].read_text()
    sources = (settings.ApiSettings, settings.MariaDbSettings)
    blocks = (settings.ClientSettings, settings.ReportSettings, settings.EndpointSettings)
    for model in (*blocks, *sources):
        keys = (field.alias or name for name, field in model.model_fields.items())
        assert [key for key in keys if f"`{key}`" not in manual] == []


def test_the_streams_that_use_mariadb_by_default_are_listed():
    [listed] = re.findall(r"is known to be a table: (.*?) \|", PAGES["mariadb.md"].read_text())
    same = [name for name, entry in catalog.entries().items() if entry.in_database == "same"]
    assert re.findall(r"`(\w+)`", listed) == sorted(same)


def test_the_documented_dagster_settings_are_those_that_we_install():
    [block] = re.findall(r"# dagster.yaml\n(.*?)```", PAGES["monitoring.md"].read_text(), re.S)
    installed = yaml.safe_load((ROOT / "ixc_assets/defs/dagster.yaml").read_text())
    assert yaml.safe_load(block).items() <= installed.items()


def test_troubleshooting_quotes_messages_that_exist():
    source = strings_of_the_source()
    quoted = [message for message, _ in message_rows("troubleshooting.md")]
    assert len(quoted) > 30
    assert [message for message in quoted if message not in source] == []


def test_the_portuguese_troubleshooting_has_the_same_messages_settings_and_links():
    def outline(page):
        return [
            (message, sorted(re.findall(r"`.+?`", advice)), LINK.findall(advice))
            for message, advice in message_rows(page)
        ]

    assert outline("troubleshooting.pt-BR.md") == outline("troubleshooting.md")


def test_the_portuguese_metrics_page_has_the_same_queries_and_names():
    def code_of(page):
        found = re.findall(r"```.+?```|`.+?`", (ROOT / "docs" / page).read_text(), re.DOTALL)
        # The MRR formula names its terms in each page's language.
        return {code for code in found if not code.startswith("`max(0, ")}

    assert code_of("metrics.pt-BR.md") == code_of("metrics.md")


def test_every_link_leads_to_a_file_and_to_one_heading():
    broken = []
    for page in PAGES.values():
        for target, anchor in LINK.findall(page.read_text()):
            path = page.parent / target if target else page
            if not path.exists() or (anchor and anchors(path).count(anchor) != 1):
                broken.append((page.name, target, anchor))
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / target for target, _ in LINK.findall(PAGES["README.md"].read_text())}
    assert set(PAGES.values()) - linked == {PAGES["README.md"]}


def test_the_pages_and_headings_that_messages_name_exist():
    named = re.findall(r'(?:"([^"\n]+)" in )?docs/([\w.-]+\.md)', strings_of_the_source())
    assert named
    for heading, page in named:
        assert f"# {heading}" in PAGES[page].read_text()

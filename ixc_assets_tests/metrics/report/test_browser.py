"""The largest reports, in Chromium and as a PDF."""

import subprocess

import pytest
from playwright.sync_api import sync_playwright

from ixc_assets.metrics.report.pdf import to_pdf
from ixc_assets_tests.harness import program
from ixc_assets_tests.metrics.report import pages
from ixc_assets_tests.metrics.report.pages import HOSTILE

PHONE_AT_200_PERCENT, SMALL_PHONE, PHONE, LAPTOP = 180, 320, 390, 1280
MEASUREMENTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const ink = (element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
    };
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    const labels = all(".columns td span, .value")
        .filter((each) => getComputedStyle(each).visibility == "visible")
        .map((each) => [each.textContent, ink(each)]);
    return {
        width: document.documentElement.scrollWidth,
        broken: all(".value").filter((each) => each.getClientRects().length > 1).length,
        colliding: labels.filter((a) => labels.some((b) => a !== b && overlap(a[1], b[1]))).map((a) => a[0]),
    };
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.mark.parametrize("is_comparison", [False, True])
def test_it_fits_every_screen_and_names_stay_text(browser, tmp_path, is_comparison):
    path = tmp_path / "report.html"
    if is_comparison:
        path.write_text(pages.compared(pages.thirty_isps()), "utf-8")
    else:
        path.write_text(pages.page(pages.forty_cities(), HOSTILE), "utf-8")
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto(path.as_uri())
    for width in (PHONE_AT_200_PERCENT, SMALL_PHONE, PHONE, LAPTOP):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(MEASUREMENTS) == {"width": width, "broken": 0, "colliding": []}
    assert events == [path.as_uri()]
    assert page.locator("script").count() == 0
    assert HOSTILE in page.locator("tbody th").all_text_contents()


def test_the_first_screen_has_the_name_five_sentences_and_the_main_figures(browser):
    worse = {"ativos": 950, "cancelamentos": 62, "churn": 42, "mrr": 88_000, "atraso": 80_000}
    page = browser.new_page(viewport={"width": PHONE, "height": 800})
    page.set_content(pages.page(pages.records(places=["Sobral", "Crato"], **worse)))
    assert page.locator("li").count() == 5
    cards = page.locator(".cards").bounding_box()
    assert cards["y"] + cards["height"] < 750


def test_every_sheet_of_a_pdf_says_whose_it_is():
    def sheets(markup):
        command = [program("pdftotext"), "-", "-"]
        text = subprocess.run(command, input=to_pdf(markup), capture_output=True, check=True).stdout
        return text.decode().split("\f")[:-1]

    name = 'Rede "São João" \\ </style>'
    for markup, heading in (
        (pages.page(pages.records(), name), f"{name} · fevereiro de 2026"),
        (pages.compared({"a": pages.records(), "b": pages.records()}), "Confidencial: não envie"),
    ):
        found = sheets(markup)
        assert len(found) > 1
        assert all(heading in sheet for sheet in found)

"""The largest reports, in Chromium."""

import re
from datetime import date

import pytest
from playwright.sync_api import sync_playwright

from ixc_assets.metrics.report import document
from ixc_assets_tests.harness import program
from ixc_assets_tests.metrics.report.pages import HOSTILE, NOW, large_isp

PHONE, LAPTOP, A4_TEXT = 360, 1280, 688
MEASUREMENTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (element) => element.getBoundingClientRect();
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    const labels = all("svg text");
    return {
        width: document.documentElement.scrollWidth,
        overflowing: all(".card, .table, section")
            .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText),
        colliding: labels.filter((a) => [...a.ownerSVGElement.querySelectorAll("text")]
            .some((b) => a !== b && overlap(box(a), box(b)))).map((a) => a.textContent),
        smallest: Math.min(...labels.map(
            (each) => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a)),
    };
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def one_isp():
    return document.client_page("provedor", large_isp(), NOW)


def thirty_isps():
    clients = {f"provedor-numero-{size}": large_isp(1, size) for size in range(1, 29)}
    return document.comparison_page(
        clients | {HOSTILE: large_isp(1, 40), "parado": large_isp(1, 1, date(2026, 2, 20))}, NOW
    )


@pytest.mark.parametrize("make_page", [one_isp, thirty_isps])
def test_it_fits_a_phone_a_laptop_and_paper_and_ixcs_text_stays_text(browser, tmp_path, make_page):
    markup, path = document.render(make_page(), NOW), tmp_path / "report.html"
    path.write_text(markup, "utf-8")
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto(path.as_uri())
    for width, media in ((PHONE, "screen"), (LAPTOP, "screen"), (A4_TEXT, "print")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        found = page.evaluate(MEASUREMENTS)
        assert found.pop("smallest") >= (11.5 if media == "screen" else 10.5)
        assert found == {"width": width, "overflowing": [], "colliding": []}

    assert events == [path.as_uri()]
    assert page.locator("script").count() == 0
    assert HOSTILE in page.locator("tbody th").all_text_contents()
    labels = page.locator("svg text").all_text_contents()
    assert any(label.startswith("<script>alert(1)</script> $") for label in labels)
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', markup)) <= set(ids)

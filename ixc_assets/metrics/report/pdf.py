"""Prints the report's HTML as a PDF. It needs the `pdf` extra."""

from ixc_assets.errors import ConfigError

# Half of A4, so that a page can be read on a phone without zooming, and still prints well.
_PAGE = "@page { size: A5 }"


class PdfUnavailableError(ConfigError):
    """WeasyPrint, or a system library that it loads, is not installed."""


def to_pdf(html: str) -> bytes:
    try:
        from weasyprint import CSS, HTML
        from weasyprint.urls import URLFetcher
    except (ImportError, OSError) as error:
        raise PdfUnavailableError(
            f"A PDF needs WeasyPrint and Pango, which could not be loaded: {error}.",
            'Install them as "PDF" in docs/report.md describes, or write an HTML file.',
        ) from None
    page = HTML(string=html, url_fetcher=URLFetcher(allowed_protocols={"data"}))
    content: bytes = page.write_pdf(stylesheets=[CSS(string=_PAGE)])
    return content

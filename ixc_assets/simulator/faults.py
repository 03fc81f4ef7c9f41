"""The ways an IXC server refuses or fails, as replies for `Simulator.intercept` to return."""

from dataclasses import replace
from http.client import responses

from ixc_assets.simulator.reply import HTML_HEADERS, Reply


def empty() -> Reply:
    """A page that claims there are no rows."""
    return Reply.of({"page": "1", "total": 0})


def too_heavy(status: int = 200) -> Reply:
    """Any failed query looks like this, so an unknown column or operator does too."""
    body = b'<div class="erro">Ocorreu um erro ao processar. Contate o suporte IXC Soft.</div>'
    return Reply(body, status, HTML_HEADERS)


def ip_blocked() -> Reply:
    return _refusal("Seu IP não está liberado para efetuar login!")


def outside_hours() -> Reply:
    return _refusal("Horário não permitido!")


def unavailable(resource: str) -> Reply:
    """An unknown or forbidden resource, with its accents encoded twice."""
    return _refusal(f"Recurso {resource} não está disponível!".encode().decode("latin-1"))


def rate_limited(retry_after: float | str) -> Reply:
    return replace(server_error(429), headers={**HTML_HEADERS, "Retry-After": str(retry_after)})


def server_error(status: int = 503) -> Reply:
    """The page that nginx shows for a status."""
    title = f"{status} {responses.get(status, 'Error')}"
    page = (
        f"<html>\r\n<head><title>{title}</title></head>\r\n<body>\r\n"
        f"<center><h1>{title}</h1></center>\r\n<hr><center>nginx</center>\r\n</body>\r\n</html>\r\n"
    )
    return Reply(page.encode(), status, HTML_HEADERS)


def redirect(location: str) -> Reply:
    return replace(server_error(302), headers={**HTML_HEADERS, "Location": location})


def unnamed_cells() -> Reply:
    """The envelope of `radacct` and some views: it has rows, but no column names."""
    rows = [{"id": key, "cell": [key, "cliente" + key, "2024-05-01 10:00:00"]} for key in "12"]
    return Reply.of({"page": "1", "total": "2", "rows": rows})


def cut_connection() -> Reply:
    return Reply(b"", hang_up="before_reply")


def truncated(reply: Reply) -> Reply:
    """Declares the length of the whole body, sends half of it and closes the connection."""
    return replace(reply, hang_up="mid_body")


def garbled(reply: Reply) -> Reply:
    """Half the JSON, delivered as if it were all."""
    return replace(reply, body=reply.body[: len(reply.body) // 2])


def _refusal(message: str) -> Reply:
    return replace(Reply.of({"type": "error", "message": message}), headers=HTML_HEADERS)

"""Builds the request for each chat service.

The text may quote IXC, so mentions and markup are turned off.
"""

import html
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import httpx

from ixc_assets.errors import ConfigError

Payload = Mapping[str, object]

_CUT_MARKER = "\n[…]\n"
_DISCORD_NO_PREVIEWS = 4


class Post(NamedTuple):
    url: httpx.URL
    body: Payload


def post_for(url: httpx.URL, payload: Payload) -> Post:
    for pattern, service in _SERVICES.items():
        if re.fullmatch(pattern, url.host + url.path):
            return service(url, payload)
    return Post(url, payload)


def _slack(url: httpx.URL, payload: Payload) -> Post:
    text = html.escape(_text(payload, 4000), quote=False)
    return Post(url, {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False})


def _discord(url: httpx.URL, payload: Payload) -> Post:
    body = {
        "content": _code_block(payload, 2000),
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_NO_PREVIEWS,
    }
    # Discord's Slack-compatible address cannot turn mentions off, so use the normal one.
    webhook = url.path.partition("/webhooks/")[2].rstrip("/").removesuffix("/slack")
    # Without an API version, `Retry-After` is in milliseconds. Without `wait`, Discord answers 204
    # even if it drops the message.
    url = url.copy_with(path=f"/api/v10/webhooks/{webhook}").copy_set_param("wait", "true")
    return Post(url, body)


def _google_chat(url: httpx.URL, payload: Payload) -> Post:
    # <users/all> and <address|label> cannot be escaped, so a similar character replaces `<`.
    text = re.sub(r"<(?=[^\s=>])", "\N{FULLWIDTH LESS-THAN SIGN}", _code_block(payload, 4000))
    return Post(url, {"text": text})


def _teams_workflow(url: httpx.URL, payload: Payload) -> Post:
    # A TextRun does not render Markdown, but it expands {{DATE()}} and {{TIME()}}. The limit is 28
    # KB of JSON.
    text = re.sub(r"\{(?=\{)", "{ ", _text(payload, 3000))
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 100:
        lines[50:-49] = [_CUT_MARKER.strip()]
    card = {
        "type": "AdaptiveCard",
        "version": "1.2",
        "msteams": {"width": "Full"},
        "body": [
            {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]}
            for line in lines
        ],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    # A custom flow uses the same hosts and reads the payload's fields, so send those too.
    fields = {**payload, "text": _text(payload, 3000)}
    return Post(url, {**fields, "type": "message", "attachments": [attachment]})


def _teams_connector(url: httpx.URL, payload: Payload) -> Post:
    raise ConfigError(
        "Microsoft has retired Teams connectors. Create a webhook with the Workflows app in Teams, "
        "and put its address in `webhook_url`"
    )


def _telegram(url: httpx.URL, payload: Payload) -> Post:
    if not url.params.get("chat_id"):
        raise ConfigError("the Telegram address has no `chat_id`")
    text = _text(payload, 4096)
    body = {
        **{name: value for name, value in url.params.items() if name != "parse_mode"},
        "text": text,
        # Outside a block, Telegram finds @names and links even in plain text.
        "entities": [{"type": "pre", "offset": 0, "length": len(_utf16(text)) // 2}],
        "link_preview_options": {"is_disabled": True},
    }
    bot = url.path.split("/")[1]
    return Post(url.copy_with(path=f"/{bot}/sendMessage", query=None), body)


_SERVICES: Mapping[str, Callable[[httpx.URL, Payload], Post]] = {
    r"hooks\.slack(-gov)?\.com/services/.+": _slack,
    r"(\w+\.)?discord(app)?\.com/api/(v\d+/)?webhooks/.+": _discord,
    r"chat\.googleapis\.com/.+": _google_chat,
    r"([\w-]+\.webhook\.office|outlook\.office(365)?)\.com/webhook.+": _teams_connector,
    r"[\w.-]+\.(logic\.azure|api\.powerplatform)\.com/(.+/)?workflows/.+": _teams_workflow,
    r"api\.telegram\.org/bot.+": _telegram,
}


def _code_block(payload: Payload, limit: int) -> str:
    # With no backtick inside, nothing can close the block.
    text = _text(payload, limit - len("```\n\n```")).replace("`", "'")
    return f"```\n{text}\n```"


def _text(payload: Payload, limit: int) -> str:
    """At most `limit` UTF-16 units. A long text is cut in the middle, because its end has the fix."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", str(payload["text"])).strip()
    units = _utf16(text)
    if len(units) > 2 * limit:
        kept = (limit - len(_CUT_MARKER)) // 2 * 2
        units = units[:kept] + _utf16(_CUT_MARKER) + units[-kept:]
    return units.decode("utf-16-le", "ignore")


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "replace")

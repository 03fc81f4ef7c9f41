"""After each stream, whatever its fate: refresh the dashboard and tell the webhook. Neither can fail it."""

import logging

import dagster as dg
import httpx

from ixc_assets.config import ClientConfig
from ixc_assets.defs import dashboard, names
from ixc_assets.errors import WarehouseError
from ixc_assets.sync.run import StreamRun

_WEBHOOK_TIMEOUT_S = 10

# httpx logs each URL, and a webhook's URL is its password.
logging.getLogger("httpx").setLevel(logging.WARNING)


def client_hooks(client: ClientConfig) -> set[dg.HookDefinition]:
    @dg.success_hook(name=f"{client.identifier}_stream_synced")
    def synced(context: dg.HookContext) -> None:
        run = context.op_output_values.get(names.OUTPUT)
        if not (isinstance(run, StreamRun) and run.outcome):
            return
        outcome, label = run.outcome, f"{client.name}/{run.stream.name}"
        if outcome.mismatch:
            _notify(context, client, "mismatch", f"{label}: {outcome.mismatch}")
        if outcome.new_letters:
            counts = {"new": outcome.new_letters, "open": outcome.open_letters.count}
            text = f"{label}: {counts['new']:,} new dead letters, {counts['open']:,} open."
            _notify(context, client, "dead_letters", text, **counts)
        _refresh_dashboard(context, client)

    @dg.failure_hook(name=f"{client.identifier}_stream_failed")
    def failed(context: dg.HookContext) -> None:
        error = context.op_exception
        # Only our own messages are known to hold no row value.
        ours = error.description if isinstance(error, dg.Failure) else None
        text = f"{client.name}/{_stream(context, client)} failed with {type(error).__name__}."
        _notify(context, client, "stream_failed", ours or text)
        _refresh_dashboard(context, client)

    return {synced, failed}


def _stream(context: dg.HookContext, client: ClientConfig) -> str:
    return context.op.name.removeprefix(names.op_name(client.name, ""))


def _notify(
    context: dg.HookContext, client: ClientConfig, event: str, text: str, **counts: int
) -> None:
    if not client.webhook_url:
        return
    about = {"client": client.name, "stream": _stream(context, client), "run_id": context.run_id}
    payload = {"event": event, "text": text, **about, **counts}
    try:
        with httpx.stream(
            "POST", client.webhook_url, json=payload, timeout=_WEBHOOK_TIMEOUT_S
        ) as reply:
            fault = None if reply.is_success else f"HTTP {reply.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        fault = type(error).__name__
    if fault:
        context.log.warning(f"The webhook was not told ({fault}). Check `webhook_url`.")


def _refresh_dashboard(context: dg.HookContext, client: ClientConfig) -> None:
    try:
        dashboard.refresh(context.instance, client)
    except WarehouseError as error:
        context.log.warning(f"The stream_health page was not refreshed. {error}")

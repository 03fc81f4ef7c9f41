"""The code location that `workspace.yaml` names."""

import dagster as dg

from ixc_assets.defs import build_definitions


@dg.definitions
def defs() -> dg.Definitions:
    # A process for each stream would cost seconds apiece, and a client's streams run in turn anyway.
    return dg.Definitions.merge(
        build_definitions(), dg.Definitions(executor=dg.in_process_executor)
    )

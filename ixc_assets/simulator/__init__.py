"""A local IXC Provedor server, with invented data, for tests, benchmarks and the demo.

It shares no request or parsing code with the client, so a bug in the client cannot be hidden by
the same bug here.
"""

from ixc_assets.simulator import faults
from ixc_assets.simulator.invented.billing import invoices
from ixc_assets.simulator.invented.provider import Provider
from ixc_assets.simulator.reply import Reply
from ixc_assets.simulator.request import Request, Term
from ixc_assets.simulator.server import Simulator
from ixc_assets.simulator.table import SimulatedTable
from ixc_assets.simulator.variants import Variant

__all__ = [
    "Provider",
    "Reply",
    "Request",
    "SimulatedTable",
    "Simulator",
    "Term",
    "Variant",
    "faults",
    "invoices",
]

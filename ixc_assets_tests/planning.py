"""Made-up state and surveys, for the rules that need no server."""

from datetime import UTC, datetime, timedelta

from ixc_assets.keys import EVERY_KEY
from ixc_assets.sources.protocol import Newest, Survey
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.etl.checkpoints import TableSignature
from ixc_assets.warehouse.target.inspection import TableState
from ixc_assets.warehouse.target.layout import Layout

STAMP = "ultima_atualizacao"
NOW, CLOCK = datetime(2026, 3, 10, 15, tzinfo=UTC), datetime(2026, 3, 10, 12)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
TYPES = {"id": "bigint", "status": "text", "obs": "text", STAMP: "timestamp"}
NAMES = {name: name for name in TYPES}
LAYOUT = Layout("id", NAMES, sorted(TYPES), listed=sorted(TYPES), tracked=sorted(TYPES))
TABLE = TableState(TYPES | {"_rescued": "jsonb"}, LAYOUT, TableSignature(NOW - DAY))
SOURCE = SourceState(
    Survey(100, 100, tuple(TYPES), NOW), EVERY_KEY, tuple(TYPES), Newest(CLOCK, {}, 1)
)

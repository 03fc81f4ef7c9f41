"""One alert when an incident begins, a reminder each day, and one when it ends."""

from ixc_assets.defs.alerts.telling import tell
from ixc_assets.defs.alerts.troubles import Known

__all__ = ["Known", "tell"]

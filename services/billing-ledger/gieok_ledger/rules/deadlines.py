"""An order that its sender has stopped waiting for is not carried out."""

from datetime import datetime

from gieok_contracts.gems import TOO_LATE
from gieok_runtime.problems import Problem


def require_in_time(now: datetime, deadline: datetime | None) -> None:
    """Both times are the database's, so the clocks of the services do not matter."""
    if deadline and now > deadline:
        raise Problem(TOO_LATE, "The order's deadline has passed, so it was not carried out.", status=408)

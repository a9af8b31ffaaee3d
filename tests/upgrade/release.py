"""What a release left behind. `python -m tests.upgrade.making` writes these folders."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support.api import Api, Chat
from tests.upgrade.answers import parse

RELEASES = sorted(path for path in (Path(__file__).parent / "releases").iterdir() if path.is_dir())
AGE = timedelta(minutes=10)
MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d")


class Release:
    """Every moment in its files is moved by the same amount, so that the data is always `age` old.

    Holds, lots, sessions and idempotency keys are then as far from their end on any day that the test runs.
    """

    def __init__(self, folder, age=AGE):
        self.folder = folder
        made_at = json.loads((folder / "manifest.json").read_bytes())["made_at"]
        self._shift = timedelta(0) if age is None else timedelta(seconds=int(time.time()) - made_at) - age
        # What is older than this came from an imported file, and stays where it is.
        self._since = datetime.fromtimestamp(made_at, UTC) - timedelta(days=1)
        self.manifest, self.answers, self.broker = (
            json.loads(self.text(f"{name}.json")) for name in ("manifest", "answers", "broker")
        )

    def text(self, name):
        return MOMENT.sub(self._move, (self.folder / name).read_bytes().decode())

    def export(self, name):
        return (self.folder / "exports" / name).read_bytes()

    def parsed_export(self, name):
        return json.loads(MOMENT.sub(self._move, json.dumps(parse(self.export(name), Path(name).suffix))))

    def _move(self, found):
        moment = datetime.fromisoformat(found[0]).replace(tzinfo=UTC)
        return found[0] if moment < self._since else f"{moment + self._shift:%Y-%m-%d{found[1]}%H:%M:%S}"

    def users(self, http):
        return {name: Api(http, each["token"], each["id"]) for name, each in self.manifest["users"].items()}

    def chats(self, http):
        users = self.users(http)
        return {
            name: Chat(users[each["user"]], each["id"], each["character_id"])
            for name, each in self.manifest["chats"].items()
        }

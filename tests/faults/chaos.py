"""Users chat beside an abusive one, while processes are killed or frozen and the model misbehaves.

    python -m tests.faults.chaos --users 50 --turns 5000 --rounds 3 --seed 1

The seed fixes the script: who says what, which calls the model fails, and what is hit after how many turns.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx

from gieok_contracts.base import Service
from tests.faults import invariants
from tests.faults.abuser import Abuser, abuser_of
from tests.faults.talker import GEMS, Talker
from tests.support.api import Api
from tests.support.fake_model import BLOCKED, CUT_OFF, DROP, EMPTY, Status, fake_model
from tests.support.scribe import markers, scribe
from tests.support.services import eventually
from tests.support.stack import Stack, running_stack

STALL = "no answer at all"
FAILURES = [STALL, Status(500), Status(429), Status(400), DROP, EMPTY, BLOCKED]
RUBBISH = ["As an AI, I", '{"summary": 7}', "[]", CUT_OFF]
FAULT_RATE = 0.08
SETTINGS = {
    "GIEOK_MODEL": "openai:fake",
    "GIEOK_DAILY_GEMS": "0",
    "GIEOK_MODEL_FIRST_TOKEN_SECONDS": "3",
    "GIEOK_MODEL_ANSWER_SECONDS": "5",
    "GIEOK_SUMMARY_REDO_SECONDS": "1",
}


class Misbehaviour:
    """The nth call about a given text goes the same way in every run of a seed."""

    def __init__(self, seed):
        self._seed, self._calls, self.faults = seed, Counter(), Counter()

    async def _fault(self, about, choices):
        self._calls[about] += 1
        dice = random.Random(f"{self._seed} {about} {self._calls[about]}")
        if dice.random() >= FAULT_RATE:
            return None
        self.faults[fault := dice.choice(choices)] += 1
        return await asyncio.Event().wait() if fault is STALL else fault

    async def reply(self, call):
        marker = markers(call.text)[-1]

        async def slowly(*rest):
            for piece in ("You said ", *rest):
                await asyncio.sleep(0.03)
                yield piece

        fault = await self._fault(marker, FAILURES)
        return slowly(DROP) if fault is DROP else fault or slowly(marker, ".\x00")

    async def summary(self, call):
        answer = scribe(call)
        if not markers(answer["summary"]):  # The abuser's windows would all count as one text.
            return answer
        return await self._fault(answer["summary"], FAILURES + RUBBISH) or answer


@dataclass
class Run:
    stack: Stack
    admin: Api
    model: Misbehaviour
    abuser: Abuser
    talkers: list[Talker] = field(default_factory=list)
    killed: list[str] = field(default_factory=list)
    frozen: list[str] = field(default_factory=list)
    abuser_spent: int = 0

    @property
    def turns(self):
        return sum(talker.turns for talker in self.talkers)


class Blow(NamedTuple):
    kind: str
    names: list[str]
    seconds: float = 0
    weight: int = 1
    """This many shares of the turns are taken while it lasts."""


def blows(dice, rounds, freeze, long_freeze):
    """Each round kills and freezes both servers and each service, and wipes the broker."""
    for number in range(rounds):
        pairs = [[service.value, f"{service}.2"] for service in Service]
        # Of the services in turn, both replicas die, then one.
        services = [[dice.choice(pair)] if (number + at) % 2 else pair for at, pair in enumerate(pairs)]
        each = [
            *(Blow("kill", names) for names in (["postgres"], ["rabbitmq"], *services)),
            Blow("wipe", ["rabbitmq"]),
            Blow("freeze", ["postgres"], freeze),
            Blow("freeze", [dice.choice(pair) for pair in pairs], freeze),
            Blow("freeze", ["rabbitmq"], freeze) if number else Blow("freeze", ["rabbitmq"], long_freeze, 4),
        ]
        yield from dice.sample(each, len(each))


async def strike_in_turn(run, script):
    """The talkers are never more than a share ahead of the script, so each blow lands on turns under way."""
    shares, given = sum(blow.weight for blow in script) + 2, 0

    def allow(more):
        nonlocal given
        given += more
        for talker in run.talkers:
            talker.allowed = len(talker.lines) * given // shares

    def all_but_the_last_turns_taken():
        return sum(talker.allowed - talker.turns for talker in run.talkers) <= len(run.talkers) // 2

    allow(1)
    for blow in script:
        await eventually(all_but_the_last_turns_taken, 600)
        await eventually(lambda blow=blow: set(blow.names) <= set(run.stack.pids), 600)
        if blow.names == ["rabbitmq"]:
            await eventually(lambda: broker_is_connected(run), 600)
        allow(blow.weight)
        await asyncio.sleep(0.3)
        if blow.kind == "freeze":
            await run.stack.freeze(blow.names, blow.seconds)
            run.frozen += blow.names
        else:
            await (
                run.stack.wipe_broker()
                if blow.kind == "wipe"
                else asyncio.gather(*map(run.stack.kill, blow.names))
            )
            run.killed += blow.names
    allow(1)


async def broker_is_connected(run):
    with suppress(httpx.TransportError):
        return (await run.admin.http.get("/health/ready")).json().get("broker")


@asynccontextmanager
async def chaos(data, *, seed, users, turns, rounds, freeze, long_freeze, abuse, env=None):
    """Gives the run once the last turn is taken and the abuser has left, with its stack still up."""
    dice, model = random.Random(seed), Misbehaviour(seed)
    scale = [f"--scale={service}=2" for service in Service]
    async with (
        fake_model() as fake,
        running_stack(data, {**fake.env, **SETTINGS, **(env or {})}, scale) as stack,
        # Without kept connections, each request may reach either gateway.
        httpx.AsyncClient(
            base_url=stack.url, timeout=90, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)
        ) as http,
    ):
        fake.record, fake.reply, fake.structured = False, model.reply, model.summary
        admin, each = Api(http, stack.admin_key), turns // users
        async with abuser_of(admin, abuse) as abuser:
            run = Run(stack, admin, model, abuser)
            for number in range(users):
                user = await admin.new_user(f"user {number}")
                await admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "paid", "amount": GEMS})
                lines = range(number * each, (number + 1) * each)
                run.talkers.append(Talker(await user.new_chat(), lines, random.Random(dice.random())))
            try:
                async with abuser.abusing(), asyncio.TaskGroup() as group:
                    group.create_task(strike_in_turn(run, list(blows(dice, rounds, freeze, long_freeze))))
                    for talker in run.talkers:
                        group.create_task(talker.talk())
            except ExceptionGroup:
                print(f"After {run.turns} turns:", stack.output, stack.logs(), file=sys.stderr)
                raise
            run.abuser_spent = await asyncio.wait_for(abuser.leave(), 300)
        yield run


async def main(**script):
    with tempfile.TemporaryDirectory(prefix="gieok-chaos-") as data:
        began = time.monotonic()
        async with chaos(data, **script) as run:
            talked = time.monotonic()
            broken = await invariants.once_settled(run, seconds=600)
            print(f"{run.turns} turns: {talked - began:.0f} s. Settling: {time.monotonic() - talked:.0f} s.")
            print("Killed:", ", ".join(run.killed))
            print("Frozen:", ", ".join(run.frozen))
            print("The abuser got:", dict(run.abuser.outcomes))
            print("Model faults:", run.model.faults.total())
            print("Outcomes:", dict(sum((talker.outcomes for talker in run.talkers), Counter())))
            print("\n".join(broken) or "Every invariant holds.")
            if broken:
                print(run.stack.output, run.stack.logs(), file=sys.stderr)
    return bool(broken)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.faults.chaos", description=__doc__)
    for name, default in {"users": 50, "turns": 5000, "rounds": 3, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--freeze", type=float, default=20, help="seconds that a process is frozen for")
    parser.add_argument("--long-freeze", type=float, default=200, help="the same, once, for RabbitMQ")
    parser.add_argument("--abuse", type=int, default=20_000, help="messages in the abuser's chat")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))

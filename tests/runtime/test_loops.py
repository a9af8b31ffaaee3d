import asyncio

from gieok_runtime.loops import Loop
from gieok_runtime.problems import Unavailable


async def test_a_loop_ends_even_if_its_cancelled_step_fails_in_cleaning_up():
    begun, steps = asyncio.Event(), []

    async def step():
        steps.append(True)
        begun.set()
        try:
            await asyncio.Event().wait()
        finally:
            if len(steps) == 1:
                raise Unavailable("database_unavailable", "The database is down.")

    running = asyncio.create_task(Loop(step, seconds=60).run())
    await begun.wait()
    running.cancel()
    await asyncio.wait([running], timeout=5)
    assert (running.done(), len(steps)) == (True, 1)

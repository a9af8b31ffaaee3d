"""Each feature, timed on one conversation of a given length."""

import asyncio
from statistics import mean, median

from tests.benchmarks.driver import percentile, timed
from tests.support.prompts import repeated_shares

THINKING_SECONDS = 0.15
"""Between one user's requests. A person takes far longer, and indexing needs a moment of it."""


async def repeated(times, make, pause=THINKING_SECONDS):
    results = []
    for index in range(times):
        results.append(await make(index))
        await asyncio.sleep(pause)
    return results


async def measure(bench, turns, language, peer_search=None):
    """Milliseconds by name, but for the share of the prefix."""
    user = await bench.new_user(language, seed=turns)
    path, row = user.path, {}
    ids = (await user.json("POST", f"{path}/history", {"messages": user.sample.history(turns)}))["ids"]
    await user.settled()

    async def med(times, make):
        return median(await repeated(times, lambda index: timed(make(index))))

    bench.fake.record, firsts, searches = True, [], []
    for _ in range(10):  # in turns with the peer, since a shared machine's speed drifts
        firsts += await repeated(20, lambda _: user.stream())
        searches += await repeated(15, lambda _: peer_search(), pause=0) if peer_search else []
    prompts, bench.fake.record = [call.text for call in bench.fake.replies[-51:]], False
    row["send to first token"], row["  the same, p99"] = median(firsts), percentile(firsts, 99)
    if searches:
        row["Hindsight's search of its one file, meanwhile"] = median(searches)
    shares = list(repeated_shares(prompts))
    row["prompt that repeats the last one's start, %"] = 100 * mean(shares)
    row["whole turn, streamed"] = await med(20, lambda _: user.stream())
    row["whole turn, as JSON"] = await med(
        20, lambda _: user.read("POST", f"{path}/messages", {"text": user.sample.line()})
    )
    row["OpenAI endpoint"] = median(await completions(user))
    row["recall"] = await med(
        20, lambda _: user.read("POST", f"{path}/recall", {"query": user.sample.line()})
    )
    row["page of history"] = await med(
        10, lambda n: user.read("GET", f"{path}/messages?start={ids[n * turns // 10]}")
    )
    row["memory panel"] = await med(10, lambda _: user.read("GET", f"{path}/memory"))
    row["statement"] = await med(10, lambda _: user.read("GET", "/v1/wallet/statement"))

    def message(index):
        return f"{path}/messages/{ids[index * turns // 10]}"

    row["edit"] = await med(7, lambda n: user.read("PATCH", message(n), {"text": user.sample.line()}))
    row["delete"] = await med(7, lambda n: user.read("DELETE", message(n + 11)))
    await user.settled()
    row["export"] = await med(3, lambda _: user.read("GET", f"{path}/export"))
    file = await user.read("GET", f"{path}/export")
    row["fork, whole"] = await med(3, lambda _: user.read("POST", f"{path}/fork", {}))
    row["rewind by half"] = await timed(user.read("POST", f"{path}/rewind", {"message_id": ids[turns]}))
    await user.settled()
    row["import"] = await timed(
        user.read("POST", f"/v1/conversations/import?character_id={user.character_id}", file)
    )
    await user.read("DELETE", "/v1/me")
    return row


async def completions(user):
    """A client that goes on with the conversation, and sends only its last 20 messages."""
    newest = (await user.json("GET", f"{user.path}/messages?order=newest&limit=20"))["items"]
    history = [{"role": each["role"], "content": each["text"]} for each in reversed(newest)]

    async def complete():
        history.append({"role": "user", "content": user.sample.line()})
        body = {"model": user.character_id, "messages": history[-20:]}
        answer = await user.json("POST", "/v1/chat/completions", body)
        history.append({"role": "assistant", "content": answer["choices"][0]["message"]["content"]})

    return await repeated(20, lambda _: timed(complete()))

"""What each signal is worth: recall@12 with it left out, from the ranking code alone and with no server.

    python -m tests.benchmarks.recall_signals [--cross-check] FILE...

Files whose names agree up to a hyphen share a column.
"""

import argparse
import random
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from pgvector import HalfVector

from gieok_cli.evaluate.files import read_chat
from gieok_cli.evaluate.scores import Outcome
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.recall import RecallRequest
from gieok_retriever.encoder import model
from gieok_retriever.index.handlers import analyze
from gieok_retriever.index.memory import VisibleMemory
from gieok_retriever.index.story import StoryChanges, StoryIndex
from gieok_retriever.index.vectors import pack_tokens
from gieok_retriever.language.terms import normalize
from gieok_retriever.ranking import messages, timeline
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.query import parse, preparse
from gieok_runtime.ids import NOBODY


@cache
def embed(*texts):
    return model.load().embed(texts)


class Subject:
    def __init__(self, chat):
        self.chat, self.now = chat, datetime.now(UTC)
        texts = [normalize(message.text) for message in chat.messages]
        embeddings = model.load().embed(texts)
        rows = [
            (
                index,
                index,
                (message.at or self.now).timestamp(),
                message.role == "user",
                *analyze(message.text),
            )
            for index, message in enumerate(chat.messages)
        ]
        vectors = [(index, HalfVector(each.vector).to_binary()) for index, each in enumerate(embeddings)]
        self.story = StoryIndex().plus(StoryChanges(1, NOTHING, rows, vectors, []))
        self.tokens = [pack_tokens(text, each.tokens) for text, each in zip(texts, embeddings, strict=True)]

    def ask(
        self, question, *, tokens=True, vectors=True, context=lambda _subject, question: question.context
    ):
        request = RecallRequest(
            user_id=NOBODY,
            story_id=NOBODY,
            live=Numbers([(0, len(self.tokens))]),
            query=question.query,
            context=[line.model_dump() for line in context(self, question) or []],
            limit=12,
            user_name=self.chat.user,
            character_name=self.chat.character,
            time_zone="UTC",
            now=self.now,
        )
        query, live = (
            parse(preparse(request), request.context),
            timeline.TimelineMessages(self.story, request.live, NOTHING),
        )
        embeddings = embed(*query.texts) if vectors else []
        found = messages.MessageRanker(Matches(self.story, live, VisibleMemory(), query), embeddings, 12)
        return found.ranked(
            [self.tokens[number] for number in found.candidates] if tokens and vectors else []
        )

    def recalls(self, *, passed_only=False, **options):
        found = ((question, self.ask(question, **options)) for question in self.chat.questions)
        return [
            Outcome(question, [each.number for each in ranked if each.relevant or not passed_only], 0).recall(
                12
            )
            for question, ranked in found
        ]


def any_turn(subject, question):
    """In a chat there is always a turn before, and it is mostly about something else."""
    start = random.Random(question.query).randrange(len(subject.chat.messages))
    return question.context or subject.chat.messages[start : start + 2]


def table(subjects):
    def row(label, **options):
        columns = defaultdict(list)
        for path, subject in subjects.items():
            columns[path.stem.partition("-")[0]] += subject.recalls(**options)
        print(
            f"{label:36}",
            *(f"{name} {fmean(each):.3f}" for name, each in columns.items()),
            sep="  ",
            flush=True,
        )

    row("all signals")
    for name in messages.WEIGHTS:
        with patch.dict(messages.WEIGHTS, {name: 0}):
            row(f"without {name}")
    with patch.object(
        timeline.TimelineMessages, "on_topic", lambda _self, sources, targets, *_: sources == targets
    ):
        row("without neighbours")
    row("without the turn before", context=lambda *_: None)
    row("with an unrelated turn before", context=any_turn)
    row("no token vectors (remote embedder)", tokens=False)
    row("no vectors (embedder down)", vectors=False)
    with patch.object(messages, "CANDIDATES", 3 * messages.CANDIDATES):
        row("with three times the candidates")
    row("only what is marked relevant", passed_only=True)


def cross_check(subjects):
    """Holds out each file, lets the others halve or double each weight, and scores it with their choice."""

    def measure(weights):
        with patch.dict(messages.WEIGHTS, weights):
            return {path: subject.recalls() for path, subject in subjects.items()}

    shipped = measure({})
    tried = {
        (name, factor): shipped if factor == 1 else measure({name: weight * factor})
        for name, weight in messages.WEIGHTS.items()
        for factor in (1, 0.5, 2)
    }
    for held, subject in subjects.items():

        def on_others(name, factor, held=held):
            return fmean(
                each for path, recalls in tried[name, factor].items() if path != held for each in recalls
            )

        chosen = {
            name: weight * max((1, 0.5, 2), key=lambda factor, name=name: on_others(name, factor))
            for name, weight in messages.WEIGHTS.items()
        }
        with patch.dict(messages.WEIGHTS, chosen):
            refitted = fmean(subject.recalls())
        print(f"{held.name}: {fmean(shipped[held]):.3f} as shipped, {refitted:.3f} held out", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--cross-check", action="store_true", help=cross_check.__doc__)
    arguments = parser.parse_args()
    loaded = {path: Subject(read_chat(path)) for path in arguments.files}
    table(loaded)
    if arguments.cross_check:
        cross_check(loaded)

"""What each signal is worth: recall@12 with it left out, from the ranking code alone and with no server.

    python -m tests.benchmarks.recall_signals FILE...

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
from gieok_retriever.index.analysis import analyze, texts_to_embed
from gieok_retriever.index.story import StoryChanges, StoryIndex
from gieok_retriever.index.vectors import pack_tokens
from gieok_retriever.ranking.passages import WEIGHTS
from gieok_retriever.ranking.reading import queries_of
from gieok_retriever.ranking.search import Search
from gieok_retriever.ranking.timeline import TimelinePassages
from gieok_runtime.ids import NOBODY

NEED_A_MODEL = ("tags", "fact words", "fact meaning")


@cache
def embed(*texts):
    return model.load().embed(texts)


class Subject:
    def __init__(self, chat):
        self.chat, self.now = chat, datetime.now(UTC)
        rows, texts = [], {}
        for number, message in enumerate(chat.messages, 1):
            analysis = analyze(message.text)
            rows.append(
                (number, number, (message.at or self.now).timestamp(), message.role == "user", *analysis)
            )
            texts |= {
                (number, at): text for at, text in enumerate(texts_to_embed(message.text, analysis.passages))
            }
        embeddings = dict(zip(texts, model.load().embed(list(texts.values())), strict=True))
        vectors = [(*key, HalfVector(each.vector).to_binary()) for key, each in embeddings.items()]
        self.story = StoryIndex().plus(StoryChanges(1, NOTHING, rows, vectors, []))
        self.tokens = {key: pack_tokens(texts[key], each.tokens) for key, each in embeddings.items()}

    def recall(
        self, question, *, tokens=True, vectors=True, context=lambda _chat, question: question.context
    ):
        request = RecallRequest(
            user_id=NOBODY,
            story_id=NOBODY,
            live=Numbers([(1, len(self.chat.messages) + 1)]),
            query=question.query,
            context=[line.model_dump() for line in context(self.chat, question) or []],
            limit=12,
            user_name=self.chat.user,
            character_name=self.chat.character,
            time_zone="UTC",
            now=self.now,
        )
        search = Search(self.story, request, queries_of(request))
        embeddings = [embed(*cue.query.texts) if vectors else [] for cue in search.cues]
        shortlist = search.shortlist(embeddings, [{}] * len(embeddings))
        found = search.response(
            [self.tokens.get(key, b"") for key in shortlist] if tokens and vectors else []
        )
        return Outcome(question, [each.number - 1 for each in found.messages], 0).recall(12)


def any_turn(chat, question):
    """In a chat there is always a turn before, and it is mostly about something else."""
    start = random.Random(question.query).randrange(len(chat.messages))
    return question.context or chat.messages[start : start + 2]


def table(subjects):
    def row(label, **options):
        columns = defaultdict(list)
        for path, subject in subjects.items():
            asked = (question for question in subject.chat.questions if question.evidence)
            columns[path.stem.partition("-")[0]] += [subject.recall(each, **options) for each in asked]
        print(
            f"{label:36}",
            *(f"{name} {fmean(each):.3f}" for name, each in columns.items()),
            sep="  ",
            flush=True,
        )

    row("all signals")
    for name in (name for name in WEIGHTS if name not in NEED_A_MODEL):
        with patch.dict(WEIGHTS, {name: 0}):
            row(f"without {name}")
    with patch.object(TimelinePassages, "on_topic", lambda _self, sources, targets, *_: sources == targets):
        row("without neighbours")
    row("without the turn before", context=lambda *_: None)
    row("with an unrelated turn before", context=any_turn)
    row("no token vectors (remote embedder)", tokens=False)
    row("no vectors (embedder down)", vectors=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    table({path: Subject(read_chat(path)) for path in parser.parse_args().files})

"""Splits text into terms: Korean morphemes, English stems, and character pairs where there are no spaces."""

import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from zlib import crc32

import numpy as np
from cachetools import TTLCache, cached
from kiwipiepy import Kiwi  # type: ignore[import-untyped]
from Stemmer import Stemmer  # type: ignore[import-not-found]

from gieok_retriever.arrays import Terms

# The scripts without spaces are Japanese, Chinese and Thai.
HANGUL, UNSPACED = "가-힣", "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"
RUN = re.compile(
    rf"(?P<hangul>[{HANGUL}]+)|(?P<unspaced>[{UNSPACED}]+)|(?i:won['’]t)|[^\W_{HANGUL}{UNSPACED}]+"
)
LAUGHTER = re.compile(r"[ㄱ-ㅣ]+")
ACCENTS = re.compile(r"[\u0300-\u036f]")
CONTENT_TAGS = ("NNG", "NNP", "NR", "VV", "VA", "XR", "MAG", "UN")
# A passage is short, because a query may have to wait until one is analyzed.
PASSAGE = re.compile(r".{1,500}(?!\S)|.{1,500}", re.DOTALL)
LONGEST_WORD = 40
KEPT_TERMS, KEPT_SECONDS = 50_000, 120

_stemmer, _stemming = Stemmer("english", 0), threading.Lock()


def _read(name: str) -> str:
    return re.sub("#.*", "", (files(__package__) / name).read_text("utf-8"))


IRREGULAR = {
    form: line.split()[0] for line in _read("irregular_words.txt").splitlines() for form in line.split()[1:]
}


@lru_cache(50_000)
def _stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    with _stemming:
        stem: str = _stemmer.stemWord(ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    return unicodedata.normalize("NFC", stem)


_lists = _read("common_words.txt").split("---")
GRAMMAR = frozenset(_lists[0].split())
SMALL_TALK, DAILY_LIFE = (frozenset(map(_stem, each.split())) for each in _lists[1:])


@dataclass(frozen=True, slots=True)
class Term:
    form: str
    start: int
    end: int
    fragment: bool = False
    """A fragment is two syllables of a Korean word. It finds the words that the analyzer splits wrongly."""
    proper: bool = False

    @property
    def hash(self) -> int:
        """The hash is odd for a fragment, and even for a word."""
        return crc32(self.form.encode()) & ~1 | self.fragment

    @property
    def topical(self) -> bool:
        return not self.fragment and self.form not in SMALL_TALK


@cache
def kiwi() -> Kiwi:
    analyzer = Kiwi(num_workers=2, load_multi_dict=False, load_typo_dict=False)
    analyzer.tokenize("가")  # It loads its model at the first call.
    return analyzer


def normalize(text: str) -> str:
    """Applies NFKC. Lone Korean letters are removed first, or ㅋㅋㅠㅠ would be composed into a syllable."""
    return unicodedata.normalize("NFKC", LAUGHTER.sub(" ", text))


def digest(text: str) -> bytes:
    return sha256(text.encode()).digest()


# A user's message is read as a query, then for its keywords, then for its tokens.
_recent: TTLCache[bytes, list[Term]] = TTLCache(
    KEPT_TERMS, KEPT_SECONDS, getsizeof=lambda terms: len(terms) + 10
)
_recent_lock = threading.Lock()


async def forget_old_terms() -> None:
    """Removes expired terms, which are chat text. The cache does that itself only when it is written to."""
    with _recent_lock:
        _recent.expire()


@cached(_recent, key=digest, lock=_recent_lock)
def terms_of(text: str) -> list[Term]:
    """Returns the terms of a normalized text. The list is cached, so do not change it."""
    terms: list[Term] = []
    fragments: list[Term] = []
    for run in RUN.finditer(text):
        if run["hangul"]:
            fragments += _pairs(run, fragment=True)
        elif run["unspaced"]:
            terms += _pairs(run, fragment=False)
        elif (word := run[0][:LONGEST_WORD].casefold()) not in GRAMMAR:
            terms.append(Term(_stem(word), *run.span()))
    if fragments:
        terms += _morphemes(text)
    # A pair of endings and particles says nothing.
    meant = {index for term in terms if term.topical for index in range(term.start, term.end)}
    return terms + [each for each in fragments if each.start in meant or each.end - 1 in meant]


def _pairs(run: re.Match[str], *, fragment: bool) -> Iterator[Term]:
    for offset in range(max(len(run[0]) - 1, 1)):
        pair, start = run[0][offset : offset + 2], run.start() + offset
        yield Term(pair, start, start + len(pair), fragment)


def _morphemes(text: str) -> Iterator[Term]:
    for passage in PASSAGE.finditer(text):
        [tokens] = kiwi().tokenize([passage[0]])  # Given a list, it lets other threads run.
        for token in tokens:
            if token.tag.startswith(CONTENT_TAGS) and token.form not in GRAMMAR:
                start, end = passage.start() + token.start, passage.start() + token.end
                yield Term(token.form, start, end, proper=token.tag == "NNP")


def hashes(terms: Iterable[Term]) -> Terms:
    return np.array([term.hash for term in terms], "<u4")


def index_terms(text: str) -> bytes:
    return hashes(terms_of(normalize(text))).tobytes()

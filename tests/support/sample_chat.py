"""Seeded, varied chat of no meaning, and notes of a realistic size about it."""

from functools import cache
from itertools import accumulate
from random import Random

from wordfreq import top_n_list

WORDS = {
    "ko": {
        "when": "오늘|어제|아까|주말에|지난달에|아침에|"
        "퇴근하고|새벽에|방학 때|점심시간에|비 오는 날|오랜만에",
        "who": "동생이랑|혼자|엄마랑|친구랑|선배하고|팀장님이랑|사촌이랑|룸메이트랑|이웃이랑|동기들이랑",
        "where": "한강에서|도서관에서|시장에서|부산에서|편의점에서|"
        "학교 앞에서|옥상에서|지하철에서|공원에서|회사에서|미술관에서",
        "what": "{} {}",
        "did": "샀어|구경했어|잃어버렸어|선물 받았어|찾아봤어|"
        "골랐어|빌렸어|얘기를 했어|사진을 찍었어|주문했어",
        "then": "생각보다 괜찮더라.|좀 피곤했어.|너도 같이 갔으면 좋았을 텐데.|"
        "다음에 또 갈까?|ㅋㅋ 웃겼어.|기분이 묘했어.|",
    },
    "en": {
        "when": "Today|Yesterday|Last weekend|This morning|After work|In March|At lunch|Late last night|Once",
        "who": "my sister and I|a friend and I|I|my neighbour|"
        "the whole team|my cousin|my flatmate|an old teacher",
        "did": "bought|found|lost|borrowed|talked about|photographed|ordered|repaired|gave away|argued over",
        "what": "a {} {}",
        "where": "by the river|at the library|in the market|"
        "on the train|at the office|on the roof|in the park",
        "then": "It was better than I expected.|I was worn out.|You should have come.|"
        "Shall we go again?|So odd.|",
    },
}
RANKS = range(300, 20_000)
"""Of the words that fill the gaps. Commoner ones are grammar."""


@cache
def _vocabulary(language):
    """Real words, with the cumulative weights of Zipf's law."""
    return top_n_list(language, RANKS.stop)[RANKS.start :], list(accumulate(1 / rank for rank in RANKS))


class SampleChat:
    def __init__(self, seed, language="en"):
        self._random, self._language = Random(seed), language
        self._slots = [words.split("|") for words in WORDS[language].values()]

    def _sentence(self):
        *words, then = (self._random.choice(slot) for slot in self._slots)
        vocabulary, weights = _vocabulary(self._language)
        gaps = self._random.choices(vocabulary, cum_weights=weights, k=2)
        return f"{' '.join(words)}. {then}".format(*gaps).strip()

    def line(self):
        return " ".join(self._sentence() for _ in range(self._random.choice([1, 1, 2, 3])))

    def history(self, turns):
        return [{"role": role, "text": self.line()} for _ in range(turns) for role in ("user", "assistant")]

    def notes(self, call):
        """For `fake.structured`."""
        summary = {"summary": " ".join(self._sentence() for _ in range(4))}
        if "facts" not in call.schema["properties"]:
            return summary
        draw = self._random.randint
        facts = [
            {"key": f"topic_{draw(1, 3_000)}", "text": self._sentence(), "importance": draw(1, 10)}
            for _ in "12"
        ]
        return {
            **summary,
            "facts": facts,
            "tags": self._sentence().split()[:4],
            "affinity_change": draw(-1, 2),
        }

"""Tells what a sentence is doing, which says how likely it is to call for a memory."""

from collections.abc import Sequence
from enum import IntEnum

from gieok_retriever.language.cues import any_of
from gieok_retriever.language.posts import Sentence, Voice


class Intent(IntEnum):
    NARRATES = 0
    REMARKS = 1
    WONDERS = 2
    """It is a question that is only thought."""
    ASKS = 3
    """It is a question or a request."""
    LOOKS_BACK = 4

    @property
    def seeks(self) -> bool:
        """True if the sentence wants something from the past, or may."""
        return self >= Intent.WONDERS


AUXILIARY = r"(?:is|are|was|were|do|does|did|have|has|had|can|could|would|will|should)(?:n.?t)?"
WH = r"(?:what|who|where|which|when|why|how)"
KOREAN_WH = r"(?:뭐|뭘|무슨|누구|누가|어디|언제|얼마|몇)"
OPENING = r"^\W*(?:(?:and|but|so|hey|ok|okay|wait|please|btw|well)\W+){0,3}"
ASKS = any_of(
    r"[?？]",
    rf"{OPENING}(?:{WH}(?:['’]?s\b| (?:(?!an? )\w+ ){{0,2}}{AUXILIARY}\b)|{AUXILIARY} (?:you|u|i|we)\b)",
    rf"{OPENING}(?:tell me|help me|recommend|suggest|remind me)\b|\bi wonder\b",
    rf"\b(?:{KOREAN_WH}|어떤|어떻게).{{0,30}}(?:[지니냐까나야어]|더라)요?\W*$",
    r"(?:말해|알려|추천해|골라|맞혀|맞춰) ?(?:봐|줘|줄래|주세요|보세요)|추천 좀",
)
PAST_VERB = (
    r"\w{2,}[^e\W]ed|came|went|gave|took|made|told|said|saw|found|got|won|lost|left|lent|sent|broke|met|had"
)
# A Korean syllable that ends in ㅆ marks the past, but for these two.
KOREAN_PAST = f"[{''.join(each for each in map(chr, range(ord('갔'), ord('힣'), 28)) if each not in '있겠')}]"
LOOKS_BACK = any_of(
    r"\b(?:remember(?:s|ed|ing)?|recall(?:s|ed|ing)?|forg[eo]t|forgotten)\b(?! to\b| it\b)",
    r"\bremind(?:s|ed)? me\b(?! to\b)",
    r"\b(?:back then|that (?:time|day|night)|(?<!the )last time|the (?:time|day|night) (?:we|you|i)|ago)\b",
    r"\b(?:where|what|how|when) (?:he|she|they|you) (?:said|told)\b",
    r"\b(?:he|she|they) (?:once )?(?:gave|told|promised) me\b",
    r"\b(?:told|promised) (?:you|me)\b|\b(?:you|i|we) (?:once )?(?:promised|swore|mentioned|used to)\b",
    r"\byou(?:['’]d)? (?:once )?(?:said|gave|taught|showed|bought|made me|lent)\b|\b(?:like|what|as) i said\b",
    r"기억(?!해 ?[둬두])|생각 ?[나난났]|떠[올오](?:른다|랐|라|르)|그때|그날|저번|지난번|예전|\b전에|잖아|까먹",
    rf"더라\W*\?|(?:{KOREAN_WH}|왜|어떻).*더라",
    rf"{KOREAN_PAST}(?:[지나](?![만마])|던)|적이? ?있|다고 했|[한된난은] 뒤로",
)
ASKS_IN_PAST_TENSE = any_of(
    rf"\b{WH}\b(?: \w+){{0,4}} (?:(?:was|were|did)(?:n.t)? (?!(?:that|this)\b)|ha(?:ve|s) (?:i|you|we) )\w.*\?",
    rf"\b(?:who|what) (?:{PAST_VERB})\b.*\?",
    rf"{KOREAN_WH}.*{KOREAN_PAST}[어니냐]요?\W*$",
)
RECOUNTS = any_of(
    rf"{KOREAN_PAST}[어다네는]|\b(?:또|오늘도|올해도|이번에도|아직도|요즘|요새|again|another|anymore)\b"
)
"""The speaker tells of something past, or of something that has happened before."""
JUST_NOW = any_of(r"\bjust\b|방금")
# English narration says what someone does. These words after a subject say something else.
NO_ACTION = (
    r"am|is|was|have|has|had|do|did|don|didn|can|could|will|won|would|should|must|might|need|want|like|love"
    r"|hate|prefer|think|know|guess|hope|wish|miss|feel|really|just|still|never|always|also|finally|got"
)
NARRATION = any_of(
    rf"^\W*(?:i|she|he) (?!(?:{NO_ACTION})s?\b)\w+\b.*\b(?:the|my|her|his|your)\b.*[.…]\W*$",
    r"^(?-i:The|An?) (?!.*\b(?:i|you|we|our|your)\b).*[.…]$",
    r"^(?!.*\b(?:i|me|my|you|your|we|us|our|again)\b)(?:[\w,'’-]+ ){4,}[a-z]+\.$",
    r"^(?-i:[a-z]{2,}[^si\W]s)(?:,| and| \w+,) .*ing\b",
    r"(?![다지네데어아야해워와봐줘래까군요게걸자나니냐고든음함임라마돼서])[가-힣]\.$",
    r"(?<![겠싶좋])다\.+\W*$",
)
# Korean narration ends in the plain style, so a thought among actions shows by its ending.
KOREAN_THOUGHT = any_of(r"(?:[겠싶좋]다|[있없했려]나|구나|더라|[지네데어야걸래까군요게봐])[.!…~]+\W*$")
ADDRESSES_SOMEONE = any_of(r"\b(?:you|we)\b")


def intents_of(sentences: Sequence[Sentence]) -> list[Intent]:
    """Takes all the sentences of a post, because one that plainly narrates shows that it is written as a tale."""
    is_tale = any(each.voice == Voice.UNMARKED and NARRATION.search(each.text) for each in sentences)
    return [_intent_of(each, is_tale=is_tale) for each in sentences]


def _intent_of(sentence: Sentence, *, is_tale: bool) -> Intent:
    text, voice = sentence.text, sentence.voice
    if voice == Voice.UNMARKED and is_tale:
        spoken = not NARRATION.search(text) and (ADDRESSES_SOMEONE.search(text) or text[-1] not in ".…?")
        voice = Voice.SPOKEN if spoken else Voice.NARRATED
    if LOOKS_BACK.search(text):
        return Intent.LOOKS_BACK
    if voice != Voice.NARRATED and ASKS_IN_PAST_TENSE.search(text) and not JUST_NOW.search(text):
        return Intent.LOOKS_BACK
    if ASKS.search(text):
        return Intent.WONDERS if voice == Voice.NARRATED else Intent.ASKS
    return Intent.NARRATES if voice == Voice.NARRATED and not KOREAN_THOUGHT.search(text) else Intent.REMARKS

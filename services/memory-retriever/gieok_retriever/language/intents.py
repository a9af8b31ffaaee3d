"""Tells what a sentence is doing, which says how likely it is to call for a memory."""

from collections.abc import Sequence
from enum import IntEnum

from gieok_retriever.language.markers import KOREAN_WH, any_of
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
KOREAN_PAST = f"(?![있겠])[{''.join(map(chr, range(ord('갔'), ord('힣'), 28)))}]"
LOOKS_BACK = any_of(
    r"\b(?:remember(?:s|ed|ing)?|recall(?:s|ed|ing)?|forgot|(?:ve|d) forgotten|i forget)\b(?! to\b| it\b)",
    r"\bremind(?:s|ed)? me\b(?! to\b)",
    r"\b(?:back then|that (?:time|day|night)|(?<!the )last time)\b",
    r"\b(?:the (?:time|day|night) (?:we|you|i)\b(?! have| are))\b",
    r"\b(?:day|night|week|month|year|summer|winter|age|long)s? ago\b",
    r"\b(?:where|what|how|when) (?:he|she|they|you) (?:said|told)\b",
    r"\b(?:he|she|they) (?:once )?(?:gave|told|promised) me\b(?! an? )",
    r"\b(?:told|promised) (?:you|me)\b|\b(?:you|i|we) (?:once )?(?:promised|swore|mentioned|used to)\b",
    r"\byou(?:['’]d)? (?:once )?(?:said|gave|taught|showed|bought|lent)\b|\b(?:like|what|as) i said\b",
    r"기억(?!해 ?[둬두])|생각 ?[나난났]|떠올[리린려렸]|(?:얼굴|말|날|일|장면|모습)[이도]? 떠[오올]",
    r"그날|저번|지난번|예전|\b[네니]가 (?:\w+ )?\w*[준던]\b|다고 했",
)
# Korean narration uses these too, for what happened a moment ago.
SPEAKS_OF_PAST = any_of(
    rf"그때|(?<![기금] )\b전에|잖아|까먹|더라\W*\?|(?:{KOREAN_WH}|왜|어떻).*더라",
    rf"{KOREAN_PAST}(?:[지나](?![만마])|던)|(?:\b|(?<=[본간한]))적이? ?있|[한된난] 뒤로",
)
ASKS_IN_PAST_TENSE = any_of(
    rf"\b{WH}\b(?: \w+){{0,4}} (?:was|were|did)(?:n.t)? (?!(?:that|this)\b)\w.*\?",
    rf"\b{WH}\b(?: \w+){{0,4}} ha(?:ve|s) (?:i|you|we) \w.*\?",
    rf"\b(?:who|what) (?:{PAST_VERB})\b.*\?",
    rf"{KOREAN_WH}.*{KOREAN_PAST}[어니냐]요?\W*$",
)
RECOUNTS = any_of(
    rf"{KOREAN_PAST}[어다네는]|\b(?:또|오늘도|올해도|이번에도|아직도|요즘|요새|again|another|anymore)\b"
)
"""The speaker tells of something past, or of something that has happened before."""
JUST_NOW = any_of(r"\bjust\b|방금|갑자기|벌써|이렇게")
# English narration says what someone does. These words after a subject say something else.
NO_ACTION = (
    r"am|is|was|have|has|had|do|did|don|didn|can|could|will|won|would|should|must|might|need|want|like|love"
    r"|hate|prefer|think|know|guess|hope|wish|miss|feel|really|just|still|never|always|also|finally|got"
)
NARRATION = any_of(
    rf"^\W*(?:i|she|he) (?!(?:{NO_ACTION})s?\b)\w+\b.*\b(?:the|my|her|his|your)\b.*[.…]\W*$",
    r"^(?-i:The|An?) (?!.*\b(?:i|you|we|our|your)\b).*[.…]$",
    r"^(?!.*\b(?:i|me|my|you|your|we|us|our|again)\b)(?:[\w,'’-]+ ){4,}[a-z]+\.$",
    rf"^(?-i:We|You) (?!(?:{NO_ACTION}|{PAST_VERB}|are|were|look|seem)\b)\w+ .*\bthe\b.*\.$",
    r"^(?!.*\bi\b)(?-i:(?:[a-z]+ly )?"
    r"(?!(?:do|thank|sound|seem|feel|alway|sometime)e?s)[a-z]{3,}(?<![si])s)\b.+",
    r"[을를] .*[다며기중]$",
    r"(?![다지네데어아야해워와봐줘래까군요게걸자나니냐고든음함임라마돼서])[가-힣]\.$",
    r"(?<![겠싶좋])다\.+\W*$",
)
# A tale has its own time, so these words belong to chat.
OWN_TIME = any_of(
    r"\b(?:to(?:day|night|morrow)|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|next week)\b",
    r"^(?:나|난|오늘|내일|어제) ",
)
# Korean narration ends in the plain style, so a thought among actions shows by its ending.
KOREAN_THOUGHT = any_of(r"(?:[겠싶좋]다|[있없했려]나|구나|더라|[지네데어야걸래까군요게봐])[.!…~]+\W*$")
ADDRESSES_SOMEONE = any_of(r"\b(?:you|we)\b")


def may_hold_a_cue(panel: str) -> bool:
    """The user's own thought or aside may be laid out like a panel."""
    return bool(ASKS.search(panel) or LOOKS_BACK.search(panel))


def intents_of(sentences: Sequence[Sentence]) -> list[Intent]:
    """Takes a whole post, because one sentence that plainly narrates shows how the rest is written."""
    is_tale = any(each.voice == Voice.UNMARKED and _reads_as_narration(each.text) for each in sentences)
    return [_intent_of(each, is_tale=is_tale) for each in sentences]


def _intent_of(sentence: Sentence, *, is_tale: bool) -> Intent:
    text, voice = sentence.text, sentence.voice
    if voice == Voice.UNMARKED and is_tale:
        spoken = not _reads_as_narration(text) and (ADDRESSES_SOMEONE.search(text) or text[-1] not in ".…?")
        voice = Voice.SPOKEN if spoken else Voice.NARRATED
    asks = ASKS.search(text)
    narrates = voice == Voice.NARRATED and not (asks or KOREAN_THOUGHT.search(text))
    implies_past = (not narrates and SPEAKS_OF_PAST.search(text)) or (
        voice != Voice.NARRATED and ASKS_IN_PAST_TENSE.search(text)
    )
    if LOOKS_BACK.search(text) or (implies_past and not JUST_NOW.search(text)):
        return Intent.LOOKS_BACK
    if asks:
        return Intent.WONDERS if voice == Voice.NARRATED else Intent.ASKS
    return Intent.NARRATES if narrates else Intent.REMARKS


def _reads_as_narration(text: str) -> bool:
    return bool(NARRATION.search(text)) and not OWN_TIME.search(text)

"""Filler for stories, made up for these tests."""

import random

SMALL_TALK = {
    "en": ["hi!", "haha ok", "how are you?", "thanks, good night", "that's so true", "I'm tired today"],
    "ko": ["안녕", "ㅋㅋㅋ 그렇구나", "뭐해?", "고마워 잘 자", "밥 먹었어?", "오늘 좀 피곤하네"],
}
_THINGS = {
    "en": "bus umbrella kettle window laundry radio pencil sofa market elevator towel calendar",
    "ko": "버스 우산 주전자 창문 빨래 라디오 연필 소파 시장 엘리베이터 수건 달력",
}
_FRAMES = {
    "en": ["The {} was noisy again.", "I walked past the {}.", "Did you fix the {}?", "What an old {}."],
    "ko": ["{} 소리가 시끄럽네", "{} 옆을 지나왔어", "{} 고쳤어?", "{} 참 낡았다"],
}


def filler(language, count, seed=0):
    choose = random.Random(seed).choice
    things = [frame.format(thing) for frame in _FRAMES[language] for thing in _THINGS[language].split()]
    return [choose(things + SMALL_TALK[language]) for _ in range(count)]


SCENERY = {
    "en": [
        "I drag a stool to the hearth and stretch my hands towards the embers.",
        "Somewhere above us a shutter bangs twice, and then the wind gives up.",
        "I wipe a ring of spilled ale from the bench before I let you sit.",
    ],
    "ko": [
        "화로 앞으로 의자를 끌어당기고 두 손을 녹인다.",
        "위층 어딘가에서 덧문이 두 번 덜컹거리다 잠잠해진다.",
        "소매로 걸상을 슥 문질러 닦고 턱짓을 한다.",
    ],
}
PANELS = {
    "brackets": "[Time: {time} | Location: {place} | Affection: {count}/100]",
    "fields": "**Time:** {time}\n**Location:** {place}\n**Goal:** Keep them talking.\n**Affection:** {count}",
    "icons": "---\n🕒 {time}\n📍 {place}\n❤️ Affection {count}%",
    "fence": "```\nLocation: {place}\nAffection: {count}\n```",
    "details": "<details><summary>Status</summary>{place}<br>Affection {count}</details>",
    "div": '<div style="color: gray">Location: {place}<br>Affection: {count}</div>',
    "table": "| Location | Affection |\n|---|---|\n| {place} | {count} |",
    "korean": "【상태창】\n장소: {place}\n호감도: {count}",
    "sentences": "[상태창]\n장소: {place}에 있다.\n기분: 조금 설렌다.",
    "bare": "<div><b>Location</b> {place}<br><b>Mood</b> calm</div>",
    "meter": "(호감도 +{count})",
    "bubble": "💭 I hope they like the {place}.",
    "thought": "<thinking>They are in the {place}. Affection is {count}, so I should be warm.</thinking>",
}


def panel(style, turn):
    place = ("lighthouse", "orchard", "harbour")[turn % 3]
    return PANELS[style].format(time=f"{turn % 24}:30", place=place, count=turn + 10)

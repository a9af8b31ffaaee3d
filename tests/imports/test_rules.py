from datetime import UTC, datetime
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros, unsupported
from gieok_gateway.catalog.lore import selection as lore
from gieok_gateway.catalog.lore.parsing import read_lorebook
from gieok_gateway.features.card_files.avatars import redraw
from gieok_gateway.features.chat_files.dates import read_moment
from tests.imports.files import book, entry

MACROS = Macros("루나", "하은")


def fired(lorebook, *chat):
    return [text for _, text in lore.choose(read_lorebook(lorebook, Report()), chat, MACROS)]


@pytest.mark.parametrize(
    ("name", "written", "filled"),
    [
        ("하은", "{{user}}는 {{User}}가 <user>를 {{user}}와의", "하은은 하은이 하은을 하은과의"),
        ("루나", "{{user}}은 {{user}}이 {{user}}을 {{user}}이랑", "루나는 루나가 루나를 루나랑"),
        (
            "하은",
            "{{user}}은(는) {{user}}(이)가 {{user}}을/를 {{user}}(으)로",
            "하은은 하은이 하은을 하은으로",
        ),
        ("하늘", "{{user}}으로 **{{user}}**는", "하늘로 **하늘**은"),
        ("하은", "{{user}}야, 너는 {{user}}야.", "하은아, 너는 하은이야."),
        (
            "하은",
            "{{user}}이가 {{user}}가방 {{user}}에게 {{user}}다.",
            "하은이가 하은가방 하은에게 하은이다.",
        ),
        ("루나", "{{user}}이가 {{user}}이다", "루나가 루나다"),
        ("Kevin", "{{user}}는", "Kevin은"),
        ("Anna", "{{user}}은", "Anna는"),
        ("R2", "{{user}}은", "R2는"),
        ("李", "{{user}}은(는)", "李은(는)"),
        (r"{{char}}\1", "{{user}}", r"{{char}}\1"),
    ],
)
def test_a_particle_follows_the_name(name, written, filled):
    assert Macros("루나", name).fill(written) == filled


def test_random_varies_and_pick_does_not():
    assert {MACROS.fill(r"{{random:a\,b,{{user}}는}}") for _ in range(60)} == {"a,b", "하은은"}
    assert {MACROS.fill("{{roll:d3}}") for _ in range(99)} == {"1", "2", "3"}
    picks = [Macros("a", "b", str(seed % 10)).fill("{{pick::x::y}}") for seed in range(20)]
    assert picks[:10] == picks[10:]
    assert set(picks) == {"x", "y"}


def test_an_unknown_macro_stays_and_is_reported():
    text = "{{time}} {{random:{{getvar::a}}}}{{// {{date}} }}"
    assert MACROS.fill(text) == "{{time}} {{getvar::a}}"
    assert unsupported(text) == ["{{time}}", "{{getvar}}"]


@pytest.mark.parametrize(
    ("key", "text", "fires"),
    [
        *[("모찌", "모찌가 운다", True), ("모찌", "모찌한테는", True), ("비", "비밀", False)],
        *[("비", "나비가", False), ("비", "비밀인데 비가 와", True), ("Luna", "luna는", True)],
        *[("cat", "category", False), ("cat", "a cat's", True), ("猫", "黒猫が", True)],
        *[("/c.t$/i", "a CUT", True), ("c.t", "cut", False), ("{{user}}", "하은아", True)],
        ("/(a|aa)+$/", "a" * 90 + "!", False),
    ],
)
def test_whole_words_allow_particles_and_only_slashes_make_a_pattern(key, text, fires):
    only = entry([key], "x", use_regex=True, extensions={"match_whole_words": True})
    assert bool(fired(book(only), text)) == fires


@pytest.mark.parametrize(
    ("logic", "expected"), [(0, [0, 1, 1]), (1, [1, 1, 0]), (2, [1, 0, 0]), ("3", [0, 0, 1])]
)
def test_secondary_keys_follow_their_logic(logic, expected):
    only = entry(["a"], "x", selective=True, secondary_keys=["b", "c"], extensions={"selectiveLogic": logic})
    assert [len(fired(book(only), text)) for text in ("a", "a b", "a b c")] == expected


def test_only_recent_messages_fire_and_disabled_always_wins():
    entries = (
        entry(["old"], "too old"),
        entry(["old"], "deep", extensions={"scan_depth": 3}),
        entry(["new"], "off", constant=True, enabled=False),
        entry(["new"], "unlucky", extensions={"probability": 0}),
        entry(["NEW"], "other case", case_sensitive=True),
        entry(["new"], "first", insertion_order="1"),
    )
    assert fired(book(*entries), "old", "then", "new") == ["first", "deep"]


def test_over_the_budget_the_lowest_priority_goes():
    entries = [entry(["a"], name * 40, priority=rank) for name, rank in (("가", 2), ("나", 1), ("다", 3))]
    assert [text[0] for text in fired(book(*entries, token_budget="100"), "a")] == ["가", "다"]


def test_entries_fire_entries_only_in_a_recursive_book():
    entries = (
        entry(["a"], "b"),
        entry(["b"], "c a"),
        entry(["c"], "d", extensions={"exclude_recursion": True}),
    )
    assert fired(book(*entries), "a") == ["b"]
    assert fired(book(*entries, recursive_scanning=True), "a") == ["b", "c a"]


@pytest.mark.parametrize(
    "written",
    [
        *[1687152000000, "1687152000000", 1687152000, "2023-06-19T05:20:00.000Z", "2023-06-19 14:20"],
        *["June 19, 2023 2:20pm", "2023-6-19 @14h 20m 00s 0ms", "2023-6-19@14h20m00s"],
        *["2023-06-19@14h20m00s000ms", "Jun 19, 2023, 2:20\u202fPM"],
    ],
)
def test_a_date_without_an_offset_is_the_users_local_time(written):
    assert read_moment(written, ZoneInfo("Asia/Seoul")) == datetime(2023, 6, 19, 5, 20, tzinfo=UTC)


@pytest.mark.parametrize("written", ["01/02/2024", "Smarch 1, 2023 2:20pm", 10**30, "0001-01-01", {}])
def test_an_unclear_date_is_not_guessed(written):
    assert read_moment(written, UTC) is None


@pytest.mark.parametrize(
    ("size", "kept"), [((1, 5000), (1, 1024)), ((5000, 2), (1024, 1)), ((30, 20), (30, 20))]
)
def test_an_avatar_of_any_shape_keeps_at_least_a_pixel_each_way(size, kept):
    Image.new("RGB", size).save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(redraw(file.getvalue()))).size == kept

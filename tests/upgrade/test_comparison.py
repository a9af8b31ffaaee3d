"""The comparison itself: it would be no use if it passed everything."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.upgrade.answers import differences
from tests.upgrade.release import Release

OLD = {"items": [{"text": "a", "pinned": True}, {"text": "b", "due": None}]}


def test_an_answer_may_gain_fields():
    new = {"items": [{**each, "edited": False} for each in OLD["items"]], "total": 2}
    assert not list(differences(OLD, new))


@pytest.mark.parametrize(
    "items",
    [
        [{"text": "a", "pinned": True}],
        [{"text": "a", "pinned": True}, {"text": "b"}],
        [{"text": "a", "pinned": 1}, {"text": "b", "due": None}],
        [{"text": "A", "pinned": True}, {"text": "b", "due": None}],
        OLD["items"][::-1],
        OLD["items"] * 2,
    ],
)
def test_any_other_change_is_a_difference(items):
    assert list(differences(OLD, {"items": items}))


@pytest.mark.parametrize("age", [timedelta(minutes=10), timedelta(days=400)])
def test_the_data_has_the_same_age_on_any_day(release, age):
    created = Release(release.folder, age).answers["haeun"]["/v1/me"]["created_at"]
    assert abs(datetime.now(UTC) - datetime.fromisoformat(created) - age) < timedelta(minutes=5)

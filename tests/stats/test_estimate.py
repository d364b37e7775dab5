import pytest

from foretype.stats import wording
from foretype.stats.estimate import Evidence
from foretype.stats.log import Log
from foretype.time_model import TYPISTS, Typist


def described(user):
    evidence = Evidence.of(Log([user]))
    return evidence.estimate(), " ".join(wording.time_summary(evidence))


def test_the_time_model_by_hand():
    typist = Typist(key_seconds=1, glance_seconds=0.1, search_seconds=0.2)
    aided = 30 * (1 + 5 * 0.1) + 10 * (1 + 3 * 0.2)
    assert typist.time_savings(40, 60, selections=10, size=5) == pytest.approx(100 - aided)
    assert TYPISTS["slow"].words_a_minute < 20
    assert TYPISTS["fast"].words_a_minute > 50


def test_a_slow_typist_who_reads_quickly_saves_time(user, record, timed):
    record(**timed(plain=3, listed=3.02, selection=3.2))
    estimate, text = described(user)
    assert estimate.seconds_saved == pytest.approx(800 * 3 - 1000 * 0.02 - 200 * 0.2)
    assert estimate.percent_saved == pytest.approx(100 * 2340 / (2100 * 3))
    assert "An estimate" in text
    assert "saved about 39 min" in text


def test_a_fast_typist_loses_time(user, record, timed):
    record(**timed(plain=0.2, listed=0.4, selection=1.2))
    estimate, text = described(user)
    assert estimate.seconds_saved == pytest.approx(800 * 0.2 - 1000 * 0.2 - 200 * 1.0)
    assert "cost about 4 min" in text


def test_without_plain_letters_the_estimate_says_what_it_omits(user, record, timed):
    record(**timed(plain=0.1, listed=1, selection=2, plain_letters=3))
    estimate, text = described(user)
    assert estimate.seconds_saved == pytest.approx(800 - 200)
    assert "may be worse" in text


def test_too_little_data_is_said_and_other_modes_lend_none(user, record, timed):
    record("2026-03-01T09:00", **timed(plain=1, listed=1, selection=2))
    record(mode="scanning", keys=9, listed_letters=7, selections=2)
    estimate, text = described(user)
    assert estimate is None
    assert "Too little data" in text
    assert "7 and 2" in text

import subprocess
import sys

import pytest

from foretype.documents.recovery import Recovery
from store.errors import ForetypeError


def kept_files(user):
    return list(user.folder.glob("recovery/*"))


def test_looking_creates_nothing(user):
    recovery = Recovery(user, "a")
    assert recovery.recover() is None
    recovery.discard()
    assert not user.exists()


def test_text_outlives_a_killed_process_and_goes_when_discarded(user):
    script = (
        "import os; from foretype.documents.recovery import *;"
        "Recovery(User('ada'), '../a').keep('one\\r\\ntwo 🙂'); os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script], check=False)
    assert [path.stat().st_mode & 0o777 for path in kept_files(user)] == [0o600]
    assert Recovery(user, "other").recover() is None
    recovery = Recovery(user, "../a")
    assert recovery.recover() == "one\r\ntwo 🙂"
    recovery.discard()
    assert kept_files(user) == []


def test_two_editors_keep_their_own_text(user):
    first, second = Recovery(user, "a"), Recovery(user, "a")
    first.keep("first")
    assert second.recover() is None
    second.keep("second")
    first.keep("first, longer")
    first.close()
    second.close()
    later = [Recovery(user, "a"), Recovery(user, "a")]
    assert {recovery.recover() for recovery in later} == {"first, longer", "second"}


def test_unrecovered_text_is_neither_replaced_nor_discarded(user):
    crashed, careless = Recovery(user, "a"), Recovery(user, "a")
    crashed.keep("an hour's work")
    crashed.close()
    careless.keep("other")
    careless.discard()
    assert Recovery(user, "a").recover() == "an hour's work"


def test_a_folder_that_cannot_be_made_is_reported(user):
    user.create()
    (user.folder / "recovery").touch()
    with pytest.raises(ForetypeError, match="Cannot write"):
        Recovery(user, "a").keep("text")

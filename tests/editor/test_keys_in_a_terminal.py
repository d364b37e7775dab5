import re

import pytest

from foretype.learning.blocklist import Blocklist
from foretype.settings_file import save_settings
from store.profile import Profile
from tests.terminal import QUIT, Terminal


@pytest.mark.parametrize("command", ["edit", "line"])
@pytest.mark.parametrize(("key", "shifted"), [("F3", "\x1b[1;2R"), ("F5", "\x1b[15;2~")])
def test_shift_and_a_slots_key_forgets_its_word(user, command, key, shifted):
    save_settings(user, phrases=False, neural=False)
    with Terminal.foretype(command, "--user", user.name) as terminal:
        slot = re.compile(rf"{key}[ *]([\w']+)")
        word = slot.search(terminal.until(lambda: slot.search(terminal.screen)).screen)[1]
        assert terminal.send(shifted).see("is forgotten").send(QUIT).finish() == 0
    with Profile.open(user.store_path, create=False) as profile:
        assert word in Blocklist(profile)


@pytest.mark.parametrize("command", ["edit", "line"])
def test_ghost_text_straight_after_a_full_stop_has_its_space(command):
    with Terminal.foretype(command, "--no-neural") as terminal:
        terminal.see("F6").send("It is a cat.")
        terminal.until(lambda: re.search(r"It is a cat\. [A-Z]", terminal.screen))

import pytest

from foretype.errors import ForetypeError
from foretype.settings import SPECS, Settings
from foretype.settings.file import ensure_settings_file, load_settings, save_settings
from foretype.users import home
from tui.actions import ACTIONS, Keymap


def write(user, text, encoding="utf-8"):
    user.create()
    user.settings_path.write_bytes(text.encode(encoding))


def test_reading_creates_nothing(user):
    assert load_settings(user) == Settings()
    assert not home().exists()


def test_a_new_file_explains_every_setting_and_key(user):
    ensure_settings_file(user, [("save", "ctrl+s", "Save the file.")])
    text = user.settings_path.read_text()
    assert all(f"\n{name} = " in text and spec.about in text for name, spec in SPECS.items())
    assert load_settings(user) == Settings()
    write(user, text.replace('# save = "ctrl+s"', 'save = "f9"'))
    assert save_settings(user, slots=2) == Settings(slots=2, keys={"save": "f9"})


def test_saving_keeps_comments_and_other_changes(user):
    write(user, '# Ada tires after lunch\nslots = 3  # no more\n\n[keys]\nsave = "f9"\n')
    saved = save_settings(user, slots=4, quick_phrases=('Say "hi"',))
    assert saved == load_settings(user)
    assert saved == Settings(slots=4, quick_phrases=('Say "hi"',), keys={"save": "f9"})
    assert "# Ada tires after lunch\nslots = 4  # no more" in user.settings_path.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_reads_the_same(user, encoding):
    write(user, 'Theme = "Light"\r\n\r\nquick_phrases = ["Un café, s’il vous plaît"]\r\n', encoding)
    expected = Settings(theme="light", quick_phrases=("Un café, s’il vous plaît",))
    assert load_settings(user) == expected
    assert save_settings(user, theme="light") == expected


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("slots = 12", "'slots' must be a whole number from 1 to 9"),
        ("slots = true", "'slots'"),
        ('slots = "3"', "'slots'"),
        ("slot = 3", "Did you mean 'slots'"),
        ("theme = dark", "'theme'"),
        ("theme = “dark”", "'theme'"),
        ('slots = 3\ntheme = "dark\nlearn = true', "'theme'"),
        ("learn = False", "true or false"),
        ('pause = "slow"', "'pause'"),
        ("slots = 3\nslots = 4", "'slots' is set twice"),
        ("slots = 3\nSlots = 4", "'slots' is set twice"),
        ('quick_phrases = "Yes"', "'quick_phrases'"),
        ('quick_phrases = [\n"Yes"\n"No"]', "'quick_phrases'"),
        ('select_switch = "spcae"', "'select_switch'"),
        ('scanning = "two-switch"\nselect_switch = "Space"', "different keys"),
        ("[keys]\nsave = 3", "'keys.save'"),
        ("[keys]\nslots = 3", "move it above"),
        ('[keys]\ntheme = "Light"', "move it above"),
        ('[keys]\nspeak = "word"', "move it above"),
        ('[keys]\nvoice = "en-gb"', "move it above"),
    ],
)
def test_a_mistake_names_the_setting_and_the_file_is_left_alone(user, text, named):
    write(user, text)
    for attempt in (lambda: load_settings(user), lambda: save_settings(user, phrases=False)):
        with pytest.raises(ForetypeError, match=named):
            attempt()
    assert user.settings_path.read_text() == text


@pytest.mark.parametrize("action", sorted(ACTIONS.keys() & SPECS))
def test_an_action_that_shares_a_settings_name_can_be_given_a_key(user, action):
    assert Keymap(save_settings(user, keys={action: "f20"})).action("f20") == action

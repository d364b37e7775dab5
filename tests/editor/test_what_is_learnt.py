"""What the profile holds after real keys in the editor."""

from store.profile import Profile
from tests.learning.helpers import on_disk, sentences


def learnt(user):
    with Profile.open(user.store_path, create=False) as profile:
        return sentences(profile)


async def test_only_the_mended_word_is_learnt(editor, user):
    async with editor() as person:
        await person.burst("helo<left>l<end> <ctrl+s>")
    assert learnt(user) == ["hello"]
    assert not on_disk(user, "helo")


async def test_saving_and_reopening_count_a_text_once(editor, user):
    async with editor() as person:
        await person.burst("see you in Tromsø<ctrl+s><ctrl+s><ctrl+s>")
    async with editor() as person:
        await person.type("<ctrl+s>")
    assert learnt(user) == ["see you in Tromsø"]


async def test_a_pause_is_not_learnt_when_it_is_saved_later(editor, user):
    async with editor() as person:
        await person.burst(f"Hello. <f11>{'zorblat ' * 5}<f11>came. Bye.<ctrl+s>")
    assert learnt(user) == ["Hello.", "▒ came.", "Bye."]
    assert not on_disk(user, "zorblat")


async def test_recovered_text_is_learnt(editor, user):
    async with editor("Their words.\n\n") as person:
        await person.burst("<ctrl+end>My words.")
    assert learnt(user) == []
    async with editor():
        pass
    assert learnt(user) == ["My words."]

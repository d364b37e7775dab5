import pytest

from foretype.session import search


@pytest.mark.parametrize(
    "code",
    [
        "```sh\nls foo\n```",
        "  ```\n  ls foo\n  ```",
        "~~~\nls foo\n~~~",
        "```ls foo```",
        "`ls foo`",
    ],
)
def test_words_pass_over_code_wherever_the_cursor_is(code):
    text = f"one\n\n{code}\n\ntwo\n\n```\nunclosed"
    for cursor in range(len(text) + 1):
        found = [text[start:end] for start, end in search.words(text, cursor)]
        is_between = len("one") <= cursor < text.index("two") + len("two")
        assert found == (["two", "one"] if is_between else ["one", "two"])

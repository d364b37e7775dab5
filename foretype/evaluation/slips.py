"""A hand that sometimes hits the key next to the one it meant."""

from random import Random

SLIP_RATE = 1 / 20
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {key: (row, column) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}
_TOUCHING = {(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)}  # each row is set to the right
NEIGHBOURS = {
    key: [other for other, (r, c) in _PLACES.items() if (r - row, c - column) in _TOUCHING]
    for key, (row, column) in _PLACES.items()
}


def with_slips(text: str, random: Random) -> str:
    """`text` with one letter in twenty replaced by a neighbour on a QWERTY keyboard."""

    def hit(meant: str) -> str:
        if meant.lower() not in NEIGHBOURS or random.random() >= SLIP_RATE:
            return meant
        neighbour = random.choice(NEIGHBOURS[meant.lower()])
        return neighbour.upper() if meant.isupper() else neighbour

    return "".join(map(hit, text))

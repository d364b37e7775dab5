"""How English is spelt on each side of the Atlantic, and which letters writers confuse."""

import locale
import os

VOWELS = "aeiouy"
SOUND_ALIKE = ("ckq", "csz", "gj", "fv", "td", "bd", "bp", "mn", "uw", "xcs", "kg", "rw")
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
OFTEN_SILENT = "ehgwrlckt"
FIRST_LETTERS_CONFUSED = "bd ck cs cq kq fp gj kn mn rw ow hw sz uy aeiou".split()  # noqa: SIM905
# Common enough to pass for words; no rule tells them from "backend" or "uptime".
RUN_TOGETHER = """afterall alittle alot andthe aswell atleast eachother eachothers eventhough
    everytime highschool inbetween infact infront inthe noone ofcourse ofthe onthe rightnow thankyou
    """.split()  # noqa: SIM905

# An American spelling, and what the British one has in its place.
BRITISH_WAYS = [
    ("or", "our"), ("iz", "is"), ("yz", "ys"), ("er", "re"), ("ered", "red"), ("ering", "ring"),
    ("l", "ll"), ("ll", "l"), ("e", "ae"), ("e", "oe"), ("nse", "nce"), ("og", "ogue"),
    ("ol", "oul"), ("gray", "grey"), ("sk", "sc"), ("cozy", "cosy"), ("paj", "pyj"),
    ("plow", "plough"), ("elry", "ellery"), ("inum", "inium"), ("must", "moust"), ("sulf", "sulph"),
    ("euver", "oeuvre"), ("airpl", "aeropl"), ("artif", "artef"), ("actic", "actis"),
]  # fmt: skip

# One way only: an American may well write of a mummy.
ALSO_IN_BRITAIN = [
    ("mom", "mum"), ("Mom", "Mum"), ("moms", "mums"), ("mom's", "mum's"), ("mommy", "mummy"),
    ("math", "maths"), ("pajama", "pyjama"),
]  # fmt: skip
_BRITISH_REGIONS = {"GB", "IE", "AU", "NZ", "ZA", "IN", "SG", "HK", "NG", "KE", "MT"}


def is_british(spelling: str) -> bool:
    """For a value of the `spelling` setting."""
    if spelling != "locale":
        return spelling == "british"
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return name.partition(".")[0].rpartition("_")[2] in {*_BRITISH_REGIONS, "United Kingdom"}

"""The engine for a front end, which must start whatever state the profile is in."""

from functools import partial

from foretype.engine import Engine
from foretype.settings import Settings
from foretype.users import User
from store.errors import ForetypeError
from tui.closing import note_fault


def start_engine(
    user: User, settings: Settings, *, private: bool, method: str = "mixture"
) -> Engine:
    start = partial(Engine, method=method, writing=True, private=private, background=True)
    try:
        return start(user, settings)
    except ForetypeError:
        raise
    except Exception as error:  # SQLite does not notice damage inside a value
        note_fault(error)
    engine = start(None, settings)
    engine.memory.report(
        f"The profile {user.store_path} may be damaged, and has been kept as it is. Move or"
        " rename it to start afresh. Until then, nothing that is learnt will be kept."
    )
    return engine

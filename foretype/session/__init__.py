"""The typing session: what keys do to the text, whichever front end they come from."""

from foretype.session.buffer import Buffer, StringBuffer
from foretype.session.typing_session import TypingSession

__all__ = ["Buffer", "StringBuffer", "TypingSession"]

"""A practice score, as the browser keeps it: `3/5`."""

import re
from typing import NamedTuple

from ..terms.errors import InputError


class Score(NamedTuple):
    right: int = 0
    asked: int = 0


def score_text(score: Score) -> str:
    return f"{score.right}/{score.asked}"


def parse_score(text: str) -> Score:
    if not (match := re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)):
        raise InputError("score", "It is not of the form 3/5.")
    return Score(*map(int, match.groups()))

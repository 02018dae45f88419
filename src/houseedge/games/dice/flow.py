"""How a replay names a throw."""

import re

from houseedge.games.flow import Flow


class DiceFlow(Flow):
    example = 'the dice in order, or totals, like "3-4-5 6-6-6 11"'

    def spelt_out(self, word: str) -> str | None:
        if not re.fullmatch(r"[0-9]{1,6}(?:[-–—−][0-9]{1,6}){0,5}", word):
            return None
        first, *others = faces = [int(face) for face in re.findall(r"[0-9]+", word)]
        dice = " and ".join(f"d{n} == {face}" for n, face in enumerate(faces, 1))
        return f"{dice} and len(dice) == {len(faces)}" if others else f"total == {first}"

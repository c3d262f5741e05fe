from collections.abc import Sequence

from referee.arguments.reconstruction import Argument
from referee.claims import Claim


def theses(text: str, claims: Sequence[Claim], arguments: Sequence[Argument]) -> list[int]:
    return [each.conclusion for each in arguments][-3:]

from dataclasses import dataclass

# Whose a claim is, when it is not the author's and the paper names nobody.
OBJECTOR = "an objector"
SUPPOSITION = "a supposition"
UNNAMED = "someone else"


@dataclass(frozen=True)
class Claim:
    # Worded to stand alone, so it may differ from the paper's text[start:end].
    text: str
    start: int
    end: int
    section: str = ""
    # "" when the author asserts it. Otherwise "Hume", "some philosophers", OBJECTOR and so on.
    attributed_to: str = ""

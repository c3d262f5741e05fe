"""How often verdicts are wrong: the held-out SciFact figures of `ori bench verdicts`."""

from referee.verdicts.judgement import Verdict

# Of the claims given each verdict, the share that should have had another.
WRONG = {Verdict.SUPPORTED: 0.18, Verdict.CONTRADICTED: 0.29, Verdict.NOT_ADDRESSED: 0.34}
WRONG_OVERALL = 0.28

SUMMARY = (
    f"Verdicts can be wrong, so read the quotation. On 809 scientific claims the local models were "
    f"wrong {WRONG_OVERALL:.0%} of the time: {WRONG[Verdict.SUPPORTED]:.0%} of “supported” "
    f"verdicts, {WRONG[Verdict.CONTRADICTED]:.0%} of “contradicted” and "
    f"{WRONG[Verdict.NOT_ADDRESSED]:.0%} of “not addressed”. The rate on real philosophy papers, "
    "or with a chat model, has not been measured."
)

"""How often verdicts are wrong: the cross-validated SciFact figures of `ori bench verdicts`."""

from referee.verdicts.judgement import Verdict

# Of the claims given each verdict, the share that should have had another.
WRONG = {Verdict.SUPPORTED: 0.18, Verdict.CONTRADICTED: 0.29, Verdict.NOT_ADDRESSED: 0.34}
WRONG_OVERALL = 0.28

SUMMARY = (
    "Verdicts can be wrong, so read the quotation. On the 809 scientific claims that they were "
    f"tuned on, the local models were wrong {WRONG_OVERALL:.0%} of the time: "
    f"{WRONG[Verdict.SUPPORTED]:.0%} of “supported” verdicts, {WRONG[Verdict.CONTRADICTED]:.0%} of "
    f"“contradicted” and {WRONG[Verdict.NOT_ADDRESSED]:.0%} of “not addressed”. They did worse on "
    "new claims. The rate on real philosophy papers, or with a chat model, has not been measured."
)

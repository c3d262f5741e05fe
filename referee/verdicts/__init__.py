"""Whether a collection supports a claim, contradicts it or does not address it."""

from referee.verdicts.judgement import Evidence, Judgement, Stance, Verdict
from referee.verdicts.judging import judge

__all__ = ["Evidence", "Judgement", "Stance", "Verdict", "judge"]

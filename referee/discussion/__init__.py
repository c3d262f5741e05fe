"""The chat about a report. Its lines come from the stored findings and from quoted sources."""

from referee.discussion.records import Reply
from referee.discussion.replying import MAX_QUESTION_CHARACTERS, discuss

__all__ = ["MAX_QUESTION_CHARACTERS", "Reply", "discuss"]

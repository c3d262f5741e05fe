"""Keeping a restore from undoing what people asked for, or repeating what Ori has done."""

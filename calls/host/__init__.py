"""Everything a dialogue needs from the world: records, calendars and models."""

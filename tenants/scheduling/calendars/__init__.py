"""Outside calendars: Google, CalDAV and ICS links.

`remote` is what each kind must offer. `occurrences` reads the busy times in an iCalendar file.
"""

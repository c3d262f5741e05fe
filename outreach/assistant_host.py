from outreach.responders import Burst, Outcome, Then


def assist(burst: Burst, *, to_book: bool = False) -> Outcome:
    return Outcome(rule="no_assistant", then=Then.PERSON)

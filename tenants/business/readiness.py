"""What is wrong with a business's set-up, in words for its owner."""

from tenants.models import Service, Tenant


def setup_problems(tenant: Tenant) -> list[str]:
    lines = {number.e164 for number in tenant.number_set.all()}
    comes_back = lines | {tenant.forwarding_number}
    transfer = tenant.transfer_number or tenant.owner_number
    problems = []
    if transfer and transfer in comes_back:
        problems.append(
            f"A transfer to {transfer} would come straight back to Ori, so callers will be asked "
            "to leave a message. Set a transfer number that does not forward here."
        )
    problems += [
        f"The on-call number {number} comes back to Ori, so it will not be rung."
        for number in tenant.on_call_numbers
        if number in comes_back
    ]
    problems += [
        f"{number} is Ori's own number, so nobody will read the texts sent to it."
        for number in tenant.dispatch
        if number in lines
    ]
    # A business with no line may only be using the library, and has nothing to book.
    if lines and not tenant.openinghours_set.all():
        problems.append("There are no opening hours, so nothing can be booked.")
    if lines and not any(each.takes_bookings for each in tenant.technician_set.all()):
        problems.append("No technician takes bookings, so nothing can be booked.")
    problems += [
        f"The number for {name}, {number}, comes back to Ori, so it will not be rung."
        for name, number in [(each.name, each.number) for each in tenant.oncall_set.all()]
        + [(each.name, each.number) for each in tenant.transfer_set.all()]
        if number in comes_back
    ]
    return [*problems, *skill_problems(tenant).values()]


def skill_problems(tenant: Tenant) -> dict[str, str]:
    """By the name of each service that is booked, but that nobody can be sent to do."""
    crew = [each for each in tenant.technician_set.all() if each.takes_bookings]
    return {
        each.name: f"“{each.name}” needs the skill “{each.skill}”, which nobody who takes "
        "bookings has, so it cannot be booked."
        for each in tenant.service_set.all()
        if each.skill and each.booking in (Service.Booking.BOOK, Service.Booking.ESTIMATE)
        if not any(technician.has([each.skill]) for technician in crew)
    }

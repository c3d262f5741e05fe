from tenants.models import Service, Tenant


def suggestions_for(tenant: Tenant) -> dict[str, list[str]]:
    """Things a caller might say to this business, by what Ori has just asked."""
    town = f", {tenant.towns[0]}" if tenant.towns else ""
    services = Service.objects.filter(tenant=tenant)[:2]
    jobs = [f"I need help with {service.name.lower()}" for service in services]
    return {
        "job": [
            *(jobs or ["I'd like to book a visit"]),
            "What are your hours?",
            "How much will it cost?",
            "I can smell gas",
        ],
        "name": ["Dana Whitfield", f"I'm Dana Whitfield, at 42 Maple Avenue{town}"],
        "phone": ["This number is fine", "Use 416 555 0188"],
        "address": [f"42 Maple Avenue{town}", "How much will it cost?"],
        "time": ["The first one", "Any morning except Monday", "Next Thursday at two"],
        "confirm": ["Yes, that's right", "Yes, but it's unit 4", "No, it's 44 Maple Avenue"],
        "check": ["Yes", "No"],
        "other": ["No thanks, that's all", "Can I speak to a person?"],
    }

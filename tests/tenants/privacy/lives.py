"""People who pass through every channel by the product's own verbs, and a way to look for them."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from calls.conversation import emergencies
from calls.conversation.turns import advance, close_call
from calls.evaluation import runs
from calls.evaluation.from_call import save_as_scenario
from calls.loads.importing import note_consent
from calls.loads.rounds import start_round
from calls.models import Call, Load, ScenarioResult, TestRun, Transporter, Widget
from calls.simulation.playing import Conditions
from calls.simulation.scenario import parse_scenarios
from calls.telephony.voicemail import download_voicemail, report_voicemail
from calls.voice.watchdog import end_call
from knowledge.chat.readers import Reader, pseudonym
from knowledge.models import Collection, Invitation
from ori.dialogue.events import Connected, Said
from ori.dialogue.outcomes import Next
from outreach.campaigns.importing import import_list
from outreach.campaigns.pitches import drafting_task, enrol
from outreach.inbound.attachments import fetch
from outreach.models import Campaign, Channel, TextingSetup
from outreach.sending import line_types
from outreach.threads import handover
from outreach.threads.attachments import Media, Pin
from tenants.booking_page.links import path_to
from tenants.customers.contacts import find_contact
from tenants.events.outbox import deliver_pending
from tenants.models import Appointment, Membership, User
from tenants.models.webhooks import Topic, Webhook
from tests.calls.loads.talking import Answers
from tests.calls.widget.visitors import ANSWERS, SITE, Visitor
from tests.outreach.campaigns.launching import approve_all, tick
from tests.outreach.phone import Phone, send_all
from tests.tenants.api.samples import client_for


@dataclass(frozen=True)
class Someone:
    number: str
    first: str
    last: str
    street: str
    email: str
    company: str
    secret: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def marks(self):
        """A pattern for anything that tells of them, with their number however it is spaced."""
        words = [self.first, self.last, self.street, self.email, self.company, self.secret]
        return "|".join([r"\D{0,3}".join(self.number[-10:]), *words])


ZEB = Someone(
    "+14165550187",
    "Zebedee",
    "Quillfeather",
    "Juniper",
    "zq@kestrel.example",
    "Kestrel",
    "marzipan",
)
IDA = Someone(
    "+14165550163", "Isadora", "Brackenbury", "Hawthorn", "ib@osprey.example", "Osprey", "tamarind"
)


def open_for_business(tenant):
    """Returns a client signed in as its owner."""
    TextingSetup.objects.update_or_create({"mailing_address": "1 Main St"}, tenant=tenant)
    Webhook.objects.create(
        tenant=tenant,
        url="https://localhost/never-posted-to",
        topics=Topic.values,
        created_at=timezone.now() - timedelta(days=1),
    )
    Widget.objects.create(tenant=tenant, origins=[SITE])
    Campaign.objects.create(tenant=tenant, name="Spring", offer="We clear drains.")
    Collection.objects.create(tenant=tenant, name="Manual", slug="manual")
    user = User.objects.create_user(f"owner-of-{tenant.slug}")
    Membership.objects.create(tenant=tenant, user=user, role=Membership.Role.OWNER)
    owner = Client()
    owner.force_login(user)
    return owner


def answers_of(who, phone="This number is fine"):
    job = f"My sink is leaking onto the {who.secret}"
    address = f"42 {who.street} Avenue, Toronto"
    return ANSWERS | {"job": job, "name": who.name, "address": address, "phone": phone}


def rings(tenant, number, *lines, hang_up=True):
    call = Call.objects.create(
        tenant=tenant, channel="phone", caller_number=number, started_at=timezone.now()
    )
    advance(call, Connected())
    for line in lines:
        advance(call, Said(line))
    return _ended(call) if hang_up else call


def books_by_phone(tenant, who, *, caller_id=None, phone="This number is fine"):
    call = rings(tenant, who.number if caller_id is None else caller_id, hang_up=False)
    answers, asking = answers_of(who, phone), "job"
    for _ in range(12):
        asking = advance(call, Said(answers[asking])).asking
        if call.disposition == "booked":
            return _ended(call)
    raise AssertionError(list(call.turns.values_list("heard", "said")))


def books_on_the_website(tenant, who):
    visitor = Visitor(Widget.objects.get(tenant=tenant))
    visitor.say(f"Do you accept {who.company} gift cards?")
    answers, said = answers_of(who, who.number[2:]), visitor.say("I'd like to book a visit")
    for _ in range(12):
        said = visitor.say(answers[visitor.asking])
        if "You're booked" in said["answer"]:
            visitor.ask(said, f"Why did you say that about the {who.secret}?")
            visitor.post("end/")
            return deliver_pending(tenant)
    raise AssertionError(said)


def is_pitched(tenant, who):
    now, campaign = timezone.now(), Campaign.objects.get(tenant=tenant)
    row = f"{who.number},{who.name},{who.company},Family-owned.,express,{who.first} signed a form"
    sheet = f"phone,contact,company,about,consent,evidence\n{row}".encode()
    enrol(campaign, import_list(tenant, "list.csv", sheet, now=now).prospects)
    drafting_task(tenant.pk, campaign.pk)
    line_types.approve(tenant, who.number, by=None)
    approve_all(campaign, now)
    return tick(campaign, now)


def hauls_a_load(tenant, who, owner):
    now = timezone.now()
    transporter = Transporter.objects.create(tenant=tenant, name=who.company, phone=who.number)
    note_consent(transporter, f"{who.first} signed the vendor form.", now)
    load = Load.objects.create(
        tenant=tenant,
        origin="Jaipur",
        destination="Surat",
        truck="32 ft container",
        tonnes=15,
        goods="tiles",
        loading_on=now.date() + timedelta(days=3),
        anchor=40_000,
        concession=42_000,
        ceiling=45_670,
    )
    [negotiation] = start_round(load, [transporter], now=now)
    placed = {"outbound": True, "load": load, "negotiation": negotiation, "started_at": now}
    call = Call.objects.create(tenant=tenant, channel="phone", caller_number=who.number, **placed)
    answers, reply = Answers(), advance(call, Connected())
    while reply.next is Next.LISTEN:
        reply = advance(call, Said(answers.to(reply.asking)))
    _ended(call)
    award = reverse("admin:calls_load_award", args=[negotiation.pk])
    assert owner.post(award, {"rupees": 42_000}).status_code == 302
    return load


def corrects(owner, page, said, words):
    url = reverse(f"admin:{page}_correct", args=[said.pk])
    assert owner.post(url, {"text": words, "urgency": "pressing"}).status_code == 302


def corrects_their_booking(who):
    page = path_to(Appointment.objects.get(caller_number=who.number))
    for town in ("Ottawa", "Toronto"):
        shown = Client().get(page).context["form"].initial
        address = f"44 {who.secret} Lane, {town}"
        assert Client().post(page, shown | {"address": address}).status_code in (302, 400)
    assert Appointment.objects.filter(address=address).exists()


def lives_a_full_life(tenant, who, owner, twilio):
    now = timezone.now()
    assert is_pitched(tenant, who)

    booking = books_by_phone(tenant, who)
    booking.recording.save(f"{booking.pk}.wav", ContentFile(f"RIFF {who.secret}".encode()))
    corrects(owner, "calls_call", booking.turns.get(heard__contains=who.secret), who.secret)
    corrects_their_booking(who)
    scenario = save_as_scenario(booking)
    result = ScenarioResult(tenant=tenant, run=TestRun.objects.create(tenant=tenant))
    result.name = scenario.name
    runs._play_into(result, *parse_scenarios(scenario.script, "saved"), Conditions(), 0, 0)
    result.save()

    rings(tenant, who.number, f"Do you accept {who.company} gift cards?")
    alarm = rings(tenant, who.number, f"I can smell gas by the {who.secret}")
    emergencies.acknowledge(alarm.emergency, by="Sam")
    missed = {"caller_number": who.number, "trouble": Call.Trouble.REPEAT_CALLER}
    end_call(Call.objects.create(tenant=tenant, channel="phone", **missed))
    message = Call.objects.create(tenant=tenant, channel="phone", caller_number=who.number)
    twilio.recordings[sid := f"RE{uuid4().hex}"] = f"RIFF {who.name}".encode()
    report_voicemail(message, sid)
    download_voicemail(_ended(message))

    books_on_the_website(tenant, who)
    hauls_a_load(tenant, who, owner)

    phone = Phone(tenant, who.number, now=now, channel=Channel.WHATSAPP)
    phone.says(f"Do you accept {who.company} gift cards?")
    photo = twilio.log_text(who.number, tenant.line, media=[("image/jpeg", who.name.encode())])
    attached = [Media(photo["MediaUrl0"][-34:], "image/jpeg"), Pin(43.6, -79.4, label=who.company)]
    sent = phone.writes("", sid=photo["MessageSid"], attached=attached)
    fetch(sent.attachments.first().pk, now=phone.now)
    phone.says(f"This is {who.name}, may I speak to a person about the {who.secret}?")
    handover.hand_back(phone.thread)
    corrects(
        owner, "outreach_thread", phone.thread.messages.filter(kind="inbound").last(), who.name
    )
    Phone(tenant, tenant.owner_number, now=now).says(f"mute {who.number[2:]}")
    Phone(tenant, tenant.owner_number, now=now).says(f"unmute {who.number[2:]}")

    contact = find_contact(tenant, who.number)
    identity = contact.identities.get()
    edit = {"name": who.name, "email": who.email, "notes": f"Fond of {who.secret}."}
    edit |= {"identities-TOTAL_FORMS": 1, "identities-INITIAL_FORMS": 1}
    edit |= {"identities-0-id": identity.pk, "identities-0-contact": contact.pk}
    edit |= {"identities-0-kind": "phone", "identities-0-value": who.number}
    page = reverse("admin:tenants_contact_change", args=[contact.pk])
    assert owner.post(page, {"tenant": tenant.pk, **edit}).status_code == 302

    api, once = client_for(tenant), {"Idempotency-Key": uuid4().hex}
    text = {"to": who.number, "body": f"{who.first}, your {who.secret} is here."}
    assert api.post("/api/v1/messages", text, "application/json", headers=once).status_code == 202

    manual = Collection.objects.get(tenant=tenant)
    invitation = Invitation.objects.create(tenant=tenant, collection=manual, name=who.email)
    reader = Reader(manual, pseudonym(tenant.pk, f"invitation:{invitation.pk}"), cap=5)
    reader.spend_a_question()
    asked = {"pseudonym": reader.pseudonym, "conversation": uuid4(), "text": f"{who.secret}?"}
    manual.questions.create(tenant=tenant, **asked)

    phone.says(f"Stop texting me, this is {who.name}")
    deliver_pending(tenant)
    send_all(now)


def _ended(call):
    close_call(call)
    deliver_pending(call.tenant)
    call.refresh_from_db()
    return call


def rows_like(pattern="", *, tenant=None):
    """Whole rows as text, by table, straight from the database and past every scope."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(
                f'SELECT row::text FROM "{table}" row WHERE row::text ~* %s '
                "AND (%s::text IS NULL OR to_jsonb(row) ->> 'tenant_id' = %s::text) ORDER BY 1",
                [pattern, *[tenant and str(tenant.pk)] * 2],
            )
            if rows := [row for (row,) in cursor.fetchall()]:
                found[table] = rows
    return found


def stored():
    """Every stored file but the ledger, which tests/tenants/restoring looks into."""
    files = (each for each in Path(settings.MEDIA_ROOT).rglob("*") if each.is_file())
    return {each.name: each.read_text() for each in files if "ledger" not in each.parts}

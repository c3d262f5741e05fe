"""A row of each kind that the API and MCP give out, and a valid request for every route."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from calls.models import Call, Load, Negotiation, Transporter, Turn
from knowledge.ingestion.sources import add_source, open_collection
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.records import record
from ori.api import api
from outreach.compliance.consent import opt_out, record_consent
from outreach.models import Campaign, Message, Pitch, Prospect
from outreach.sending.queueing import queue_text
from outreach.threads.lookup import thread_for
from referee.models import Claim, Paper
from referee.papers.authors import Author, key_name
from referee.papers.bibliography import add_upload
from tenants.models import Technician
from tenants.scheduling import booking
from tenants.scope import tenant_scope
from tests.api_keys import WRITE_ALL, issue_key

CUSTOMER = "+14165550142"
# In every row of the first tenant's.
SECRET = "quillfeather"
PAPER = "A tank lasts longer when its anode is replaced. So an owner should replace it yearly."


def client_for(tenant, scopes=WRITE_ALL):
    with tenant_scope(tenant):
        secret = issue_key(tenant, "test", scopes)[1]
    return Client(headers={"Authorization": f"Bearer {secret}"})


def stock(tenant, word):
    """Returns the rows' ids, by the names that routes and tools give them."""
    now, own = timezone.now(), {"tenant": tenant}
    with tenant_scope(tenant):
        Technician.objects.update(name=word)
        first, *_, last = booking.open_slots(tenant, now)
        details = {"name": word, "phone": "", "address": "", "job": "", "caller_number": CUSTOMER}
        booked = booking.book(tenant, key="stock", starts_at=first, now=now, **details)
        call = Call.objects.create(**own, channel="phone", result={"name": word}, ended_at=now)
        Turn.objects.create(**own, call=call, at=now, event={}, heard=word, said="Hello.")
        thread = thread_for(tenant, CUSTOMER, name=word)
        message = queue_text(thread, kind=Message.Kind.NOTICE, key="stock", body=word, now=now)
        opt_out(tenant, "+14165550199", reason=word, now=now)
        record_consent(tenant, CUSTOMER, "express", evidence=word, given_at=now)
        prospect = Prospect.objects.create(**own, number="+14165550143", business=word)
        campaign = Campaign.objects.create(**own, name=word, offer="We answer phones.")
        Pitch.objects.create(**own, campaign=campaign, prospect=prospect, stage="ready")
        lane = {"origin": word, "destination": "Surat", "truck": "Open", "goods": "tiles"}
        soon = now.date() + timedelta(days=5)
        load = Load.objects.create(**own, **lane, tonnes=15, loading_on=soon, ceiling=45_000)
        transporter = Transporter.objects.create(**own, name=word, phone="+919876543210")
        quote = Negotiation.objects.create(
            **own, load=load, transporter=transporter, per_trip=42_000, confirmed=True
        )
        collection = open_collection(tenant, word)
        Collection.objects.update(mode=Collection.Mode.LEXICAL)
        save_texts(collection, [record("faq", word, f"Replace the anode yearly, says {word}.")])
        source = add_source(collection, f"http://localhost/{word}/")
    return {
        "appointment_id": booked.pk,
        "technician_id": booked.technician_id,
        "free_time": last.isoformat(),
        "call_id": str(call.pk),
        "thread_id": thread.pk,
        "message_id": message.pk,
        "prospect_id": prospect.pk,
        "campaign_id": campaign.pk,
        "load_id": load.pk,
        "transporter_id": transporter.pk,
        "quote_id": quote.pk,
        "slug": collection.slug,
        "key": "faq",
        "source_id": source.pk,
    }


def stock_papers(key, word):
    """A paper belongs to the key that sent it."""
    author = Author(key.tenant, key_name(key.pk))
    with author.scope():
        paper = Paper.objects.create(tenant=key.tenant, owner=author.owner, title=word, text=word)
        judged = {"number": 1, "text": word, "start": 0, "end": len(word), "verdict": "supported"}
        Claim.objects.create(tenant=key.tenant, paper=paper, **judged)
        upload = add_upload(author, SimpleUploadedFile(f"{word}.md", b"Anodes corrode."))
    return {"paper_id": str(paper.pk), "number": 1, "upload_id": upload.pk}


def json_bodies(ids):
    lane = {"origin": "Delhi", "destination": "Agra", "truck": "Open", "goods": "rice"}
    consent = {"basis": "express", "evidence": "Signed.", "given_at": "2024-01-05T10:00:00Z"}
    return {
        "book_appointment": {
            "starts_at": ids["free_time"],
            "name": "Dana",
            "technician_id": ids["technician_id"],
        },
        "change_appointment": {"starts_at": ids["free_time"]},
        "reply_on_thread": {"body": "On our way."},
        "send_message": {"to": CUSTOMER, "body": "On our way."},
        "suppress_number": {"number": CUSTOMER},
        "add_prospect": {"number": "+14165550144"},
        "change_prospect": {"city": "Guelph"},
        "record_consent": {"number": "+14165550144", **consent},
        "enrol_prospects": {"prospect_ids": [ids["prospect_id"]]},
        "add_load": {**lane, "tonnes": 9.5, "loading_on": "2031-01-05"},
        "start_round": {"transporter_ids": [ids["transporter_id"]]},
        "award_load": {"quote_id": ids["quote_id"], "rupees": 42_000},
        "add_site": {"url": "http://localhost/help/"},
        "put_document": {"text": "Drains are cleared with an auger."},
        "find_similar": {"text": "Replace the anode."},
        "ask": {"question": "When do I replace the anode?"},
        "submit_paper": {"text": PAPER, "collection": ids["slug"]},
        "dispute_verdict": {"should_be": "contradicted"},
    }


def forms(ids):
    file = {"file": SimpleUploadedFile("care.md", PAPER.encode())}
    against = {"collection": ids["slug"], "own_sources": "false"}
    return {"upload": file, "add_own_source": file, "upload_paper": file | against}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    schema: dict

    @property
    def name(self):
        return self.schema["operationId"]

    @property
    def scope(self):
        return self.schema["x-scope"]

    def call(self, client, ids, *, body_ids=None, **headers):
        """A new route fails here until `stock` has its ids and it has a sample body."""
        url = self.path.format(**ids)
        if self.method == "get":
            return client.get(url, {"q": "anode"}, **headers)
        if self.name in forms(ids):
            return client.post(url, forms(ids)[self.name], **headers)
        body = json_bodies(body_ids or ids)[self.name] if "requestBody" in self.schema else ""
        return getattr(client, self.method)(url, body, "application/json", **headers)


def routes():
    paths = api.get_openapi_schema()["paths"]
    return [Route(method, path, each) for path in paths for method, each in paths[path].items()]


def everything_of(tenant):
    """Each table's rows, but for the keys', which note when they were last used."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id' "
            "AND table_name <> 'tenants_apikey'"
        )
        rows = " UNION ALL ".join(
            f"SELECT '{table}', t::text FROM {table} t WHERE tenant_id = {tenant.pk}"
            for (table,) in cursor.fetchall()
        )
        cursor.execute(rows)
        return set(cursor.fetchall())

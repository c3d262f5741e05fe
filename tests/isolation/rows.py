"""A row of every scoped model, with marked and hostile text in each field that takes text.

Models come from the registry, so a new one is filled too, or fails here until `_particulars`
says what its fields need.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import time, timedelta
from decimal import Decimal
from enum import Enum
from graphlib import TopologicalSorter
from itertools import count
from typing import Literal, get_args, get_origin
from uuid import uuid4

from django.apps import apps
from django.contrib.postgres.fields import ArrayField
from django.core.files.base import ContentFile
from django.db import IntegrityError, models, transaction
from django.utils import timezone
from pydantic import BaseModel

from calls.widget.traces import Trace
from knowledge.answering import records as answers
from knowledge.models import Collection
from knowledge.models.privacy import across_owners
from referee.discussion import records as discussion
from referee.models.quotations import Quotation
from referee.papers.authors import user_name
from tenants.models import Membership, Scoped, Tenant, User
from tenants.models.fields import EncryptedTextField
from tenants.scope import across_tenants

# What marks each business's text. Four letters would turn up by chance in a page's CSRF token.
FIRST, SECOND = "quillwort", "zebrawood"
SECRET = "s3cret"
# After a formula's "=": out of an attribute, a tag, a script, and into a header of its own.
HOSTILE = "\"' evil=1 ><evil></script><script>evil()</script>\r\nX-Evil: 1"
# The studio lets nobody play a real one.
FICTIONAL = "+14165550142"
SERIALS = count(10_000)
ADDRESS_FIELDS = {"url", "website", "sheet_url", "location"}
PHONE_FIELD = re.compile(r"(.*_)?(numbers?|phone|exophone|e164|to)")


def _parents(model):
    related = [f.related_model for f in model._meta.fields if f.is_relation]
    return [each for each in related if issubclass(each, Scoped) and each is not model]


_SCOPED = [m for m in apps.get_models() if issubclass(m, Scoped) and not m._meta.proxy]
MODELS = list(TopologicalSorter({m: _parents(m) for m in _SCOPED}).static_order())


class Business:
    """`business[Model]` is its first row of that model, by class or by name."""

    def __init__(self, marker, slug):
        self.marker, self.slug, self.fields, self.rows = marker, slug, {}, {}
        self.credentials = []
        self.owner = User.objects.create_user(slug, first_name=self.text("User.first_name"))
        self.author = user_name(self.owner.pk)
        with across_tenants(), across_owners():
            self.tenant = self._make(Tenant, {}, slug=slug)
            self.rows = self._one_of_each()
            Membership.objects.create(tenant=self.tenant, user=self.owner, role="owner")
            self["Widget"].collections.add(self["Collection"])

    def __getitem__(self, model):
        return self.rows[model if isinstance(model, str) else model._meta.concrete_model.__name__]

    def text(self, field):
        serial = next(SERIALS)
        self.fields[str(serial)] = field
        return f"={self.marker}{serial}{HOSTILE}"

    def fields_in(self, text):
        """Which of its fields this text gives away."""
        serials = re.findall(rf"{self.marker}(\d*)", text.lower())
        return {self.fields.get(serial, self.marker) for serial in serials}

    def grow(self, author=None):
        """Another row of each model, and more beneath each first row, as far as they may repeat."""
        self.author = author or user_name(self.owner.pk)
        with across_tenants(), across_owners():
            for model in MODELS[1:]:
                for field in model._meta.fields:
                    if field.related_model in _parents(model):
                        self._try_beneath(model, field)
            self._one_of_each()

    def _try_beneath(self, model, field):
        with suppress(IntegrityError), transaction.atomic():
            rows = dict(self.rows)
            for other in model._meta.fields:
                parent = other.related_model
                if parent in _parents(model) and parent not in (Tenant, field.related_model):
                    with suppress(IntegrityError), transaction.atomic():
                        rows[parent.__name__] = self._make(parent, self.rows)
            self._make(model, rows)

    def _one_of_each(self):
        rows = {"Tenant": self.tenant}
        for model in MODELS[1:]:
            try:
                with transaction.atomic():
                    rows[model.__name__] = self._make(model, rows)
            except IntegrityError:
                if not self.rows:
                    raise
                rows[model.__name__] = self[model]
        # What one row of each cannot show: a freight call, and a text that came in.
        freight = {"load": rows["Load"], "negotiation": rows["Negotiation"], "reservation": None}
        rows["freight call"] = self._make(type(rows["Call"]), rows, **freight)
        self._make(type(rows["Turn"]), rows, call=rows["freight call"])
        rows["text"] = self._make(type(rows["Message"]), rows, kind="inbound", recipient="business")
        return rows

    def _make(self, model, rows, **given):
        particulars = _particulars(self, model.__name__, rows) | given
        fields = [f for f in model._meta.concrete_fields if not f.primary_key and not f.generated]
        values = {f.name: self._value(f, rows) for f in fields if f.name not in particulars}
        row = model.objects.create(**values, **particulars)
        return model.objects.get(pk=row.pk)

    def _value(self, field, rows, name=""):
        name = name or field.name
        label, serial = f"{field.model.__name__}.{name}", next(SERIALS)
        match field:
            case models.ForeignKey() if field.related_model is User:
                return User.objects.create_user(f"{self.marker}-{serial}")
            case models.ForeignKey() if field.related_model is field.model:
                return None
            case models.ForeignKey():
                return rows[field.related_model.__name__]
            case ArrayField():
                return [self._value(field.base_field, rows, name)]
            case _ if field.choices:
                return field.get_default() if field.has_default() else field.flatchoices[0][0]
            case EncryptedTextField():
                self.credentials.append(f"{SECRET}{serial}")
                return self.credentials[-1]
            case models.FileField():
                return ContentFile(self.text(label), f"{self.marker}.txt")
            case models.URLField():  # Its validator takes no other scheme.
                return f"https://example.com/{self.text(label)}"
            case models.SlugField():
                return f"slug{serial}"
            case models.CharField() if field.max_length <= 160 and PHONE_FIELD.fullmatch(name):
                return f"+1416{2_000_000 + serial}"
            case models.CharField() | models.TextField() if name in ADDRESS_FIELDS:
                return f"javascript:evil()//{self.text(label)}"
            case models.CharField() | models.TextField():
                return self.text(label)[: field.max_length]
            case models.BinaryField():
                return self.text(label).encode()
            case models.JSONField():
                raise NotImplementedError(f"Say in _particulars what {label} holds.")
            case _ if field.has_default() or field.null:
                return field.get_default()
            case models.DateTimeField():
                return timezone.now()
            case models.DateField():
                return timezone.localdate() + timedelta(days=serial - 10_000)
        plain = {"Boolean": False, "Decimal": Decimal(1), "UUID": uuid4(), "Time": time(12)}
        return plain.get(field.get_internal_type().removesuffix("Field"), 1)

    def example(self, shape, name=""):
        """A pydantic model's JSON, with every part present."""
        origin, inner = get_origin(shape), get_args(shape)
        if origin is Literal:
            return inner[0]
        if origin in (list, tuple, Sequence):
            return [self.example(inner[0], name)]
        if origin is dict:
            return {self.text(name): self.example(inner[1], name)}
        if origin:
            return self.example(inner[0], name)
        if issubclass(shape, Enum):
            return next(iter(shape)).value
        if shape is str:
            is_address = name.endswith(".url") and not name.startswith("Citation")
            return f"{'javascript:evil()//' * is_address}{self.text(name)}"
        if shape in (int, float, bool):
            return shape(shape is not bool)
        parts = shape.model_fields.items() if issubclass(shape, BaseModel) else ()
        types = {key: part.annotation for key, part in parts} or shape.__annotations__
        return {key: self.example(each, f"{shape.__name__}.{key}") for key, each in types.items()}


def _particulars(business, name, rows):
    """What a field's type does not tell: the shape of JSON, and values that others depend on."""
    text, example, serial = business.text(f"{name} (JSON)"), business.example, next(SERIALS)
    now = timezone.now()
    soon = now.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1, minutes=serial % 9)
    hour = {"starts_at": soon, "ends_at": soon + timedelta(hours=1)}
    refusals = [{"text": text, "rule": "money"}]
    match name:
        case "Tenant":
            return {"feed_token": f"{SECRET}{serial}", "time_zone": "America/Toronto"}
        case "Calendar":
            return {"copy": None}
        case "Membership":
            return {"role": "agent"}
        case "MemberInvitation":
            return {"digest": f"{SECRET}{serial}", "expires_at": now + timedelta(days=1)}
        case "ApiKey":
            return {"digest": f"{SECRET}{serial}"}
        case "OpeningHours":
            return {"opens": time(0), "closes": time(23), "weekday": serial % 7}
        case "Technician" | "OnCall":
            return {"hours": "Mon-Sun 00:00-23:00"}
        case "CallingRules":
            return {"opens": time(10), "closes": time(20)}
        case "Appointment":
            return hour | {"unverified": ["address"]}
        case "BlockedTime":
            return hour
        case "AddressLoad":
            return {"status": "loaded"}
        case "Contact":
            return {"unverified": ["address"]}
        case "Event":
            return {"payload": {"note": text}}
        case "Lesson":
            return {"topic": "urgency", "label": "routine"}
        case "Collection":
            counted = dict.fromkeys(["passage_count", "term_count"], 100)
            return counted | {"owner": "", "mode": "lexical", "embedding_service": None}
        case "VectorSet":
            return {"service": None}
        case "Webhook":
            business.credentials.append(f"whsec_{SECRET}{serial:010}")
            return {"secret": business.credentials[-1]}
        case "Award":
            return {"load": business._make(type(rows["Load"]), rows, closed_at=now)}
        case "Upload":
            own = Collection.objects.filter(owner=business.author).first()
            return {"collection": own or business._make(Collection, rows, owner=business.author)}
        case "Question":
            return {"reply": example(answers.Reply), "retrieved": [example(answers.Retrieved)]}
        case "Passage":
            return {"row": None}
        case "Posting":
            return {"entries": b""}
        case "Embedding":
            return {"vector": [1.0]}
        case "Thread":
            number = f"+1416{2_000_000 + serial}" if business.rows else FICTIONAL
            return {"state": {}, "address": number, "responder": ""}
        case "Message":
            return {"trace": {"rule": text, "note": text}, "status": "failed"}
        case "PlaceSearch":
            return {"results": {text: text}}
        case "Pitch":
            draft = {"style": "direct", "text": text, "reasons": [text], "problems": []}
            drafted = {"hook": {"source": text}, "drafts": [draft], "follow_ups": [[2, text]]}
            return drafted | {"stage": "ready"}
        case "Widget":
            return {"key": f"key{serial}", "origins": ["https://example.com"], "colour": "#112233"}
        case "ExotelAccount":
            return {"secret": f"{SECRET}{serial}"}
        case "Exchange":
            return {"trace": example(Trace)}
        case "Engagement":
            return {"reply": {"text": text}, "action": "asked"}
        case "ScenarioResult":
            said = {"transcript": [{"speaker": "caller", "text": text, "meant": text}]}
            return said | {"failures": [text], "texts": [{"body": text}], "refusals": refusals}
        case "Comparison":
            examples = [{"written": text, "line": text, "refusal": text}]
            return {"ranking": [{"model": text, "quality": 1, "examples": examples}]}
        case "TranscriptCheck":
            return {"findings": [{"kind": "prompt", "line": text}]}
        case "Load":
            return {"ceiling": 45_000, "loading_on": now.date() + timedelta(days=5)}
        case "Negotiation":
            return {"terms": {"conditions": [text]}, "per_trip": 42_000, "confirmed": True}
        case "Call":
            result = dict.fromkeys(["name", "job", "address", "message"], text)
            kept = {"result": result, "state": {}, "agreed": None, "instructions": {}}
            return kept | {"load": None, "negotiation": None, "disposition": "message"}
        case "Turn":
            return {"event": {}, "refusals": refusals, "stage_ms": {"dialogue": 15}}
        case "Paper":
            return {"owner": business.author, "stage": "done"}
        case "Claim":
            place = {"start": 0, "end": 60, "number": 1 if not business.rows else serial}
            return place | {"evidence": [example(Quotation)], "is_thesis": True}
        case "Objection":
            return {"evidence": example(Quotation)}
        case "Enquiry":
            return {"reply": example(discussion.Reply)}
    return {}

"""A site being read by the schedule worker. No business exists yet, so the cache holds it."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone
from django_q.tasks import async_task

from knowledge.ingestion.web import Client
from knowledge.website.area import area_of
from knowledge.website.crawl import Get, crawl
from knowledge.website.faq import answers_of
from knowledge.website.findings import Proposal, Quote
from knowledge.website.hours import hours_of
from knowledge.website.identity import name_of, region_and_zone
from knowledge.website.prices import fee_of, prices_of
from knowledge.website.services import services_of, trades_of
from ori.files.plaintext import Unreadable

FEWEST_WORDS = 15


def propose(address: str, get: Get) -> Proposal:
    """Raises Unreadable, in words for the owner."""
    read = crawl(address, get)
    pages = [outline for _, outline in read]
    shown = sum(len(line.text.split()) for page in pages for line in page.lines)
    if shown < FEWEST_WORDS and not any(page.data for page in pages):
        raise Unreadable("it has almost no text. Ori cannot see what a page's scripts draw")
    name = name_of(pages)
    called = name.value if name else ""
    prices = prices_of(read)
    services = services_of(pages, prices, called)
    region, time_zone = region_and_zone(pages)
    return Proposal(
        pages=[Quote(page.title, page.url) for page in pages],
        name=name,
        trades=trades_of(services),
        region=region,
        time_zone=time_zone,
        hours=hours_of(pages),
        area=area_of(pages, called),
        call_out_fee=fee_of(pages, prices),
        services=services,
        answers=answers_of(pages),
        prices=prices,
    )


KEPT_S = 24 * 3600
PATIENCE = timedelta(minutes=5)
TOO_SLOW = "it was not read within five minutes. The site is slow, or the schedule worker is busy"


@dataclass(frozen=True)
class Reading:
    address: str
    began_at: datetime = field(default_factory=timezone.now)
    proposal: Proposal | None = None
    problem: str = ""


def begin(address: str) -> str:
    """Returns a token to ask after it by."""
    token = secrets.token_hex(16)
    _keep(token, Reading(address))
    async_task("knowledge.tasks.read_website", token, timeout=PATIENCE.seconds, ack_failure=True)
    return token


def reading_of(token: str) -> Reading | None:
    is_a_token = token.isascii() and token.isalnum() and len(token) < 100
    reading: Reading | None = cache.get(_key(token)) if is_a_token else None
    if reading and not reading.proposal and timezone.now() - reading.began_at > PATIENCE:
        return replace(reading, problem=reading.problem or TOO_SLOW)
    return reading


def read(token: str) -> None:
    reading = reading_of(token)
    if reading is None or reading.problem:
        return
    try:
        _keep(token, replace(reading, proposal=_proposal(reading.address)))
    except Unreadable as problem:
        # A site that is down fails first at its robots.txt, which would only puzzle its owner.
        cause = problem.__cause__ if isinstance(problem.__cause__, Unreadable) else problem
        _keep(token, replace(reading, problem=str(cause)))
    except Exception:
        _keep(token, replace(reading, problem="Ori failed while reading it"))
        raise


def _proposal(address: str) -> Proposal:
    client = Client()
    with client.session:
        return propose(address if "://" in address else _with_scheme(address, client), client.get)


def _with_scheme(address: str, client: Client) -> str:
    """Many small sites still have no HTTPS."""
    try:
        client.robots(f"https://{address}")
    except Unreadable:
        return f"http://{address}"
    return f"https://{address}"


def _keep(token: str, reading: Reading) -> None:
    cache.set(_key(token), reading, KEPT_S)


def _key(token: str) -> str:
    return f"website:{token}"

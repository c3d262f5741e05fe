"""From an address to everything that is proposed."""

from knowledge.website.answers import answers_of
from knowledge.website.area import area_of
from knowledge.website.crawl import Get, crawl
from knowledge.website.findings import Proposal, Quote
from knowledge.website.hours import hours_of
from knowledge.website.identity import name_of, region_and_zone
from knowledge.website.prices import fee_of, prices_of
from knowledge.website.services import services_of, trades_of
from ori.plaintext import Unreadable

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

"""The services that a site's menus, cards and lists name, and the trades that they amount to."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from statistics import mean, median

from knowledge.reading.money import AMOUNT
from knowledge.reading.segments import segments
from knowledge.website import structured
from knowledge.website.findings import Found, Price
from knowledge.website.meaning import Topic, is_label, odds
from knowledge.website.outline import MINOR, Line, Outline
from ori.booking.business import Booking, Service
from ori.dialogue.readers import classifier
from ori.dialogue.readers.services import named_service, service_for, stems
from ori.language.ordinary_words import is_everyday
from tenants.business.trades import TRADES

MOST_SERVICES, LONGEST_NAME = 40, 7  # the name in words
# A line's chance is the mean of its own and that of the lines laid out like it.
UNDER_ITS_HEADING, ANYWHERE, OWN_FLOOR, NO_COMPANY = 0.4, 0.65, 0.2, 0.5
# A site that names fewer than this has its sentences read for more, and then its prices.
FEW = 3
SAME = 0.9
SHARE_OF_A_TRADE = 0.2
# What the reader of callers' words calls a trade, where a template has another name for it.
TEMPLATES = {"medical": "clinic"}

NOT_OF_SERVICES = ("prices", "aside", "area")

_REMARK = re.compile(r"\s*(?::\s|:$|\s[-–—|]\s|—|\(|\.{3}|…|\.\s|\.$).*")
_DENIAL = re.compile(r"\b(?:not|no|never)\b|n['’]t\b", re.I)
_WHERE = re.compile(r" (?:in|near) [A-Z].*")


def services_of(
    pages: Sequence[Outline], prices: Sequence[Found[Price]], business: str
) -> list[Found[Service]]:
    priced = {each.value.item for each in prices}
    named = [each for page in pages for each in _shown(page, business, priced)]
    named += _declared(pages)
    if len({each.value for each in named}) < FEW:
        named += [each for page in pages for each in _in_sentences(page)]
    if len({each.value for each in named}) < FEW:
        listed = (Found(_name(each.value.item), each.quotes) for each in prices)
        named += [each for each in listed if _chance(each.value) >= UNDER_ITS_HEADING]
    kept: list[Found[str]] = []
    for each in named:
        if len(kept) < MOST_SERVICES and not any(_is_same(each.value, x.value) for x in kept):
            kept.append(each)
    return [Found(Service(x.value, booking=_booking(x.value)), x.quotes) for x in kept]


def trades_of(services: Sequence[Found[Service]]) -> Found[list[str]] | None:
    """A template is proposed if enough services sound like its trade and have its keywords."""
    of_a_trade: dict[str, list[Found[Service]]] = defaultdict(list)
    for each in services:
        sounds_like = classifier.classify(classifier.Topic.TRADE, each.value.name).best
        trade = TRADES.get(TEMPLATES.get(sounds_like, sounds_like))
        if trade and named_service(each.value.name, trade.starting_services)[0]:
            of_a_trade[trade.key].append(each)
    enough = max(2, SHARE_OF_A_TRADE * len(services))
    keys = [key for key in TRADES if len(of_a_trade[key]) >= enough]
    return Found(keys, tuple(of_a_trade[key][0].quotes[0] for key in keys)) if keys else None


def with_starting(own: Sequence[Service], starting: Sequence[Service]) -> list[Service]:
    """The site's services and then the trades'. One that both have keeps the site's name and way
    of booking, with the trade's examples, so that no caller is matched to a twin of it."""
    merged, left = [], {each.name: each for each in starting}
    for service in own:
        usual = _usual(service.name, starting)
        if usual and _is_twin(service.name, usual) and left.pop(usual.name, None):
            merged.append(replace(usual, name=service.name, booking=service.booking))
        else:
            merged.append(replace(service, minutes=usual.minutes if usual else None))
    return [*merged, *left.values()]


def _usual(name: str, starting: Sequence[Service]) -> Service | None:
    """The starting service that a caller who asked for this would get."""
    same = [each for each in starting if stems(each.name) == stems(name)]
    found = service_for(name, starting)
    return next(iter(same or [each for each in starting if each.name == found]), None)


def _is_twin(name: str, usual: Service) -> bool:
    is_new_work = bool(usual.examples) and _booking(name) is usual.booking
    return is_new_work or stems(name) == stems(usual.name)


def _shown(page: Outline, business: str, priced: set[str]) -> Iterator[Found[str]]:
    alike: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    # An entry of a menu that opens on others is a department.
    departments = {line.above[-1] for line in page.lines if line.above and line.link}
    for line in page.lines:
        is_a_department = line.link and not line.level and line.text in departments
        is_ours = business and business.casefold() in line.text.casefold()
        # What is listed under something with a price is what the price includes.
        is_included = not priced.isdisjoint(line.above[-1:])
        if _name(line.text) and not (is_a_department or is_ours or is_included):
            alike[line.tags, line.level, line.above].append(line)
    for lines in alike.values():
        chances = [_chance(_name(line.text)) for line in lines]
        for line, chance in zip(lines, chances, strict=True):
            company = mean(chances) if len(lines) > 1 else NO_COMPANY
            if len(lines) > 1 and (line.level or line.link):
                company = max(company, chance)  # A menu mixes services with its other entries.
            needed = _needed(line, company, has_a_price=line.text in priced)
            if chance >= OWN_FLOOR and mean([chance, company]) >= needed:
                yield Found.at(_name(line.text), line.text, page.url)


def _needed(line: Line, company: float, *, has_a_price: bool) -> float:
    heading = line.above[-1] if line.above else ""
    is_under_a_kind = 0 < line.level < MINOR and _chance(heading) >= ANYWHERE
    if is_under_a_kind or (heading and is_label(heading, "services")):
        return UNDER_ITS_HEADING
    # A price list is finer than a list of services, and a plain line may be anything.
    is_set_out = line.level or line.link or "li" in line.tags or has_a_price
    if not is_set_out or (heading and odds(Topic.LABELS, heading).of(*NOT_OF_SERVICES) > 0.5):
        return math.inf
    return UNDER_ITS_HEADING if company >= ANYWHERE else ANYWHERE


def _in_sentences(page: Outline) -> Iterator[Found[str]]:
    """As in "I take on boiler repairs, leaking taps and blocked toilets"."""
    for sentence in (each.strip() for line in page.lines for each in segments(line.text)):
        opening, *others = re.split(r",? and |, ", sentence.rstrip(".!"))
        if len(others) < 2 or _DENIAL.search(opening):
            continue
        # The first shares its clause with the verb, and is about as long as the rest.
        length = round(median(len(each.split()) for each in others))
        first = " ".join(dropwhile(is_everyday, opening.split()[-max(length, 2) :]))
        names = [_name(each) for each in (first, *others)]
        if mean(map(_chance, names)) >= ANYWHERE:
            yield from (Found.at(x, sentence, page.url) for x in names if _chance(x) >= OWN_FLOOR)


def _declared(pages: Sequence[Outline]) -> Iterator[Found[str]]:
    for node, url in structured.nodes(pages):
        written = structured.text(node.get("name") or node.get("serviceType"))
        name = _name(written) if structured.is_a(node, "Service", "Offer") else ""
        if name and _chance(name) >= OWN_FLOOR:
            yield Found.at(name, written, url, is_markup=True)


def _name(text: str) -> str:
    """The "Drain cleaning" of "Drain cleaning: we clear any clog", or "" for what is no name."""
    name = _WHERE.sub("", _REMARK.sub("", re.sub(r"^\d{1,2}[.)]? ", "", text)))
    is_prose = text.endswith((".", "!", "?")) and not re.match(r":|\s*[-–—]", text[len(name) :])
    if is_prose or AMOUNT.search(name) or len(name.split()) > LONGEST_NAME or len(name) > 100:
        return ""
    return name.capitalize() if name.isupper() and len(name) > 4 else name[:1].upper() + name[1:]


def _chance(name: str) -> float:
    return odds(Topic.LABELS, name).of("service", "project") if name else 0


def _booking(name: str) -> Booking:
    """A large job has to be seen before it can be priced or given a length."""
    return Booking.ESTIMATE if odds(Topic.LABELS, name).best == "project" else Booking.BOOK


def _is_same(one: str, other: str) -> bool:
    first, second = (set(stems(each).split()) - {"and", "servic"} for each in (one, other))
    is_alike = _booking(one) is _booking(other) and classifier.likeness(one, other) >= SAME
    return first == second or is_alike

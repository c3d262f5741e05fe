"""An inverted index in PostgreSQL, and exact BM25 over it.

A row holds one term's entries for a block of passage ids, packed into bytes. A query reads a few
hundred rows however common its words are, and a write touches only the blocks it falls in."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from struct import Struct

import numpy as np
import psycopg
import Stemmer
from django.db import connection
from django.db.models import F, Sum
from django.db.models.functions import Length
from numpy.typing import NDArray

from knowledge.models import Collection, Posting

# "will" and "being" are left out of this list on purpose: they are subjects in philosophy.
STOPWORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before between both but by
    can could d did do does doing don during each for from had has have having he her here hers him
    his how i if in into is it its just ll m many me much my no nor not of on or our ours re s she
    should so some such t than that the their theirs them then there these they this those through
    to too until us ve very was we were what when where which while who whom whose why with would
    you your yours
    """.split()  # noqa: SIM905
)
LONGEST = 40
ACCENTS = re.compile("[\u0300-\u036f]")
# The vowel signs of Indic scripts are part of a word, though \w does not match them.
WORD = re.compile("(?:[^\\W_]|[\u0900-\u0963\u0966-\u0dff])+")
ASCII_WORD = re.compile("[a-z0-9]+")


def words(text: str) -> list[str]:
    """Lower-case words with no accents."""
    if text.isascii():
        return ASCII_WORD.findall(text.lower())
    return WORD.findall(ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The word's term, or "" if it is not indexed."""
    if word in STOPWORDS or len(word) > LONGEST:
        return ""
    # A stemmer must not be shared between threads, and making one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    return list(filter(None, map(stem, words(text))))


K1 = 1.2
B = 0.75
BLOCK = 4096
ENTRY = np.dtype([("passage", "<u4"), ("count", "<u2"), ("length", "<u2")])
pack_entry = Struct("<IHH").pack

APPEND = """
    INSERT INTO knowledge_posting AS held (tenant_id, collection_id, term, block, entries)
    SELECT %s, %s, * FROM unnest(%b::text[], %b::integer[], %b::bytea[])
    ON CONFLICT (collection_id, term, block)
    DO UPDATE SET entries = held.entries || excluded.entries
"""
TAKE = """
    DELETE FROM knowledge_posting
    WHERE collection_id = %s AND block = %s AND term = ANY(%s) RETURNING term, entries
"""
READ = """
    SELECT term, string_agg(entries, ''::bytea) FROM knowledge_posting
    WHERE collection_id = %s AND term = ANY(%s) GROUP BY term
"""


@dataclass(frozen=True)
class Matches:
    """Every passage that holds a query term, in order of id."""

    passages: NDArray[np.uint32]
    bm25: NDArray[np.float64]
    # The passages that hold each term of the query that the collection has at all.
    holders: Mapping[str, NDArray[np.uint32]]
    # The score that no passage can reach, however often it repeats the query's words.
    ceiling: float

    def best(self, count: int) -> list[int]:
        if len(self.bm25) <= count:
            return [int(each) for each in self.passages]
        return [int(each) for each in self.passages[np.argpartition(-self.bm25, count)[:count]]]

    def score(self, passage: int) -> float:
        at = int(self.passages.searchsorted(np.uint32(passage)))
        found = at < len(self.passages) and self.passages[at] == passage
        return float(self.bm25[at]) if found else 0.0


def match(collection: Collection, query: Iterable[str]) -> Matches:
    wanted = sorted(set(query))
    size, length = Collection.objects.values_list("passage_count", "term_count").get(
        pk=collection.pk
    )
    with _cursor(collection) as cursor:
        rows = cursor.execute(READ, [collection.pk, wanted]).fetchall()
    held = {term: np.frombuffer(data, ENTRY) for term, data in rows}
    if not held:
        return Matches(np.empty(0, np.uint32), np.empty(0), {}, 1.0)

    idf = {term: _idf(len(held.get(term, ())), size) for term in held}
    average = max(length / max(size, 1), 1)
    gains = []
    for term, entries in held.items():
        damping = K1 * (1 - B + B * entries["length"] / average)
        gains.append(idf[term] * (K1 + 1) * entries["count"] / (entries["count"] + damping))
    holders = {term: entries["passage"] for term, entries in held.items()}
    passages, bm25 = _sum_by_id(np.concatenate(list(holders.values())), np.concatenate(gains))
    unknown = (len(wanted) - len(held)) * max(idf.values())
    return Matches(passages, bm25, holders, (K1 + 1) * (sum(idf.values()) + unknown))


def rarity(collection: Collection, wanted: Iterable[str]) -> dict[str, float]:
    """The inverse document frequency of each of these terms that the collection has."""
    size = Collection.objects.values_list("passage_count", flat=True).get(pk=collection.pk)
    rows = Posting.objects.filter(collection=collection, term__in=set(wanted)).values_list("term")
    sizes = rows.annotate(size=Sum(Length("entries")))
    return {term: _idf(total // ENTRY.itemsize, size) for term, total in sizes}


def update(collection: Collection, *, added: Mapping[int, str], removed: Mapping[int, str]) -> None:
    """Index and unindex texts by passage id. The caller holds the collection's row lock."""
    rows: dict[int, dict[str, bytearray]] = defaultdict(lambda: defaultdict(bytearray))
    growth = 0
    with _cursor(collection) as cursor:
        stale: dict[int, set[str]] = defaultdict(set)
        for passage, text in removed.items():
            found = terms(text)
            growth -= len(found)
            stale[passage // BLOCK].update(found)
        gone = np.fromiter(removed, np.uint32)
        for block, names in stale.items():
            for term, data in cursor.execute(TAKE, [collection.pk, block, list(names)]).fetchall():
                entries = np.frombuffer(data, ENTRY)
                if kept := entries[~np.isin(entries["passage"], gone)].tobytes():
                    rows[block][term] += kept

        for passage, text in added.items():
            found = terms(text)
            growth += len(found)
            by_term, length = rows[passage // BLOCK], len(found)
            for term, count in Counter(found).items():
                by_term[term] += pack_entry(passage, count, length)
        for block, by_term in rows.items():
            columns = [list(by_term), [block] * len(by_term), list(map(bytes, by_term.values()))]
            cursor.execute(APPEND, [collection.tenant_id, collection.pk, *columns])

    Collection.objects.filter(pk=collection.pk).update(
        passage_count=F("passage_count") + len(added) - len(removed),
        term_count=F("term_count") + growth,
        revision=F("revision") + 1,
    )


def _cursor(collection: Collection) -> psycopg.Cursor[tuple[str, bytes]]:
    """Django's cursors speak text, which would send every byte as two hex digits."""
    collection.require_in_scope()
    connection.ensure_connection()
    cursor: psycopg.Cursor[tuple[str, bytes]] = psycopg.Cursor(connection.connection)
    cursor.format = psycopg.pq.Format.BINARY
    return cursor


def _idf(holders: int, size: int) -> float:
    return math.log(1 + (max(size - holders, 0) + 0.5) / (holders + 0.5))


def _sum_by_id(
    ids: NDArray[np.uint32], values: NDArray[np.float64]
) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
    # The ids arrive as sorted runs, which a stable sort merges in close to linear time.
    order = np.argsort(ids, kind="stable")
    ids = ids[order]
    starts = np.flatnonzero(np.concatenate([[True], ids[1:] != ids[:-1]]))
    return ids[starts], np.add.reduceat(values[order], starts)

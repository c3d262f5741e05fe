from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import Field

from knowledge.api.schemas import CollectionOut, Results
from knowledge.models import Collection
from knowledge.retrieval.search import MAX_QUERY_CHARACTERS, search, search_words
from knowledge.retrieval.vectors import is_paid_for
from tenants.api.inputs import Search, Text
from tenants.api.mcp.tools import Area, Limit, Offset, Page, Toolbox

tools = Toolbox()


@tools.reading(Area.KNOWLEDGE)
def list_collections(limit: Limit = 25, offset: Offset = 0) -> Page[CollectionOut]:
    """The business's collections of documents."""
    return Page[CollectionOut].of(Collection.objects.all(), limit, offset)


@tools.reading(Area.KNOWLEDGE)
def search_knowledge(
    query: Annotated[Text, Field(min_length=1, max_length=MAX_QUERY_CHARACTERS)],
    collection: Annotated[Search | None, Field(description="A slug. Leave out for all.")] = None,
    limit: Limit = 10,
) -> Results:
    """The passages of the business's documents that best match a question, best first."""
    within = Collection.objects.all()
    chosen = [get_object_or_404(within, slug=collection)] if collection else list(within)
    paid = [each for each in chosen if is_paid_for(each)]
    free = [each for each in chosen if each not in paid]
    hits = search(free, query, limit=limit) + search_words(paid, query, limit=limit)
    return Results.of(sorted(hits, key=lambda hit: -hit.score)[:limit])

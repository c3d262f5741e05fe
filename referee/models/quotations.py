from pydantic import BaseModel

STANCES = {
    "supports": "Supports it",
    "contradicts": "Contradicts it",
    "reports": "Reports the view, without endorsing it",
    "objects": "Records an objection",
}


class Quotation(BaseModel):
    """A source's words as a report keeps them, which outlast changes to the collection."""

    quote: str
    stance: str
    document: str
    title: str
    section: str
    url: str
    passage_id: int
    # Set when it is from the author's own sources, so that deleting the upload can find it.
    upload_id: int | None = None

    @property
    def place(self) -> str:
        return " · ".join(filter(None, [self.title or self.document, self.section]))

    @property
    def link(self) -> str:
        """Its address, if that is on the web. A record may give any, even "javascript:…"."""
        return self.url if self.url.lower().startswith(("https://", "http://")) else ""

    @property
    def bearing(self) -> str:
        return STANCES.get(self.stance, "")

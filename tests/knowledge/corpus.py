"""Made-up documents, and short ways to load and search them."""

import io

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from knowledge.ingestion.sources import open_collection
from knowledge.ingestion.texts import save_texts
from knowledge.reading.chunking import chunk
from knowledge.reading.formats import read
from knowledge.reading.records import record
from knowledge.retrieval.search import search

HEATERS = (
    "A tank water heater lasts about twelve years. Flushing the sediment out once a year and "
    "replacing the anode rod will make it last longer."
)
DRAINS = (
    "A blocked drain is cleared with an auger first. If roots have entered the sewer line we "
    "send a camera down and then cut them out with a jet."
)
FROST = (
    "Pipes in outside walls freeze on the coldest nights. Leave a tap dripping and open the "
    "cupboard doors so that warm air can reach the plumbing."
)

ENTRY = f"""<!DOCTYPE html><html><head><title>Tides (Encyclopedia)</title></head><body>
<div id="header">Browse the encyclopedia</div>
<div id="aueditable"><h1>Tides</h1><div id="pubinfo">First published in a leap year</div>
<div id="preamble"><p>{HEATERS}</p></div>
<div id="toc"><ul><li><a href="#Moon">1. The Moon</a></li></ul></div>
<div id="main-text">
<h2 id="Moon">1. The Moon</h2>
<h3><a name="Pull">1.1 Its pull</a></h3>
<p>{DRAINS} For the objection, see section 1.2, or the entry on <a href="../moon/#x">moons</a>.</p>
<div><h3><a id="Lag">1.2. The lag</a></h3><p>{FROST} It is <em>re</em>stated as \\(x^2\\).</p>
<h4>1.2.1 Friction</h4><p>Friction slows the bulge. {FROST}</p></div>
<h2>Afterword</h2><p>Figure 3</p>
</div>
<div id="bibliography"><h2>Bibliography</h2><p>Quillfeather, A. {DRAINS}</p></div>
<div id="related-entries"><h2>Related Entries</h2><p><a href="../sun/">sun</a></p></div>
</div><div id="footer"><h4>Support us</h4><p>{HEATERS}</p></div></body></html>"""


def pdf(*items, **options):
    """Each item is a (style, text) pair, or None for a page break."""
    styles, file = getSampleStyleSheet(), io.BytesIO()

    def running_head(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 30, f"Company handbook, page {document.page}")

    story = [Paragraph(item[1], styles[item[0]]) if item else PageBreak() for item in items]
    SimpleDocTemplate(file, **options).build(story, running_head, running_head)
    return file.getvalue()


def chunks_of(name, content):
    [draft] = read(name, content.encode() if isinstance(content, str) else content)
    return chunk(draft)


def load(tenant, name="help", **texts):
    collection = open_collection(tenant, name)
    save_texts(collection, [record(key, "", text) for key, text in texts.items()])
    collection.refresh_from_db()
    return collection


def found(collection, query, **options):
    return [hit.passage.document.key for hit in search(collection, query, **options)]

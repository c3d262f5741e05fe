"""Collections of documents, and answers from them.

A file is read by `reading`, stored by `ingestion`, found by `retrieval` and quoted by `answering`.
"""

"""`ori simulate`: scripted callers, typed or spoken. Start at `runner`."""

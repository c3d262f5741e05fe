"""Cited answers to questions. Start at `ask`.

A business's customers are answered by `customers`. Comparisons, definitions and objections go to
`scholar`.
"""

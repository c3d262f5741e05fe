from referee.benchmarks.arguments import score_arguments


def test_arguments_are_scored_by_where_they_lie():
    text = "Fish feel pain. So fish matter.\nRome is old. So Rome has charm.\n"
    text += "Hooks hurt. Angling is cruel."

    def place(words):
        return text.index(words), text.index(words) + len(words)

    labels = [
        {"conclusion": place("So fish matter."), "premises": [place("Fish feel pain.")]},
        {"conclusion": place("Angling is cruel."), "premises": [place("Hooks hurt.")]},
    ]
    scores = score_arguments([{"file": "a", "arguments": labels}], {"a": text})
    assert (scores["precision"], scores["recall"]) == (0.5, 0.5)
    assert (scores["paragraphs_with_no_argument"], scores["of_those_given_one"]) == (1, 1)

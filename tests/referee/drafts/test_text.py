import textwrap

import pytest

from referee.drafts import MAX_BYTES, MAX_WORDS, UnusableDraft, pasted_draft, read_draft

FIRST = (
    "Promises bind us because other people arrange their lives around them. A promise that nobody "
    "relies on may still bind, and any account of promising has to explain why that should be so."
)
SECOND = (
    "Conventionalists appeal to a social practice from which every one of us gains. That leaves "
    "out the person to whom the promise was made, who is wronged in a way that nobody else is."
)
CLEAN = f"# 1. Reliance\n\n{FIRST}\n\n{SECOND}"
PARTS = ["On Promising", "1. Reliance", FIRST, SECOND]


def wrapped(between, **options):
    return between.join(textwrap.fill(part, 60, **options) for part in PARTS)


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(PARTS),
        "\n".join(PARTS),
        "\r\n\r\n".join(PARTS),
        wrapped("\n\n"),
        wrapped("\n"),
        wrapped("\n", initial_indent="    "),
        wrapped("\n\n").replace("\n", "\n\n"),
        wrapped("\n\n").replace("lives\n", "li-\nves "),
        wrapped("\n\n").replace("lives\n", "lives\n\n- 2 -\n\f"),
        f"# On Promising\n\n## 1. Reliance\n\n{textwrap.fill(FIRST)}\n\n{SECOND}",
        f"\\title{{On Promising}}\\section{{1. Reliance}}\n{textwrap.fill(FIRST)}\n\n{SECOND}",
    ],
)
def test_pasted_text_reads_the_same_however_it_is_laid_out(text):
    draft = pasted_draft(text)
    assert (draft.title, draft.text) == ("On Promising", CLEAN)


def test_running_heads_and_note_numbers_copied_from_a_pdf_are_dropped():
    text = wrapped("\n").replace("them.", "them.4")
    for number, word in enumerate(["lives", "whom"]):
        assert f"{word}\n" in text
        text = text.replace(f"{word}\n", f"{word}\nON PROMISING {number + 2}\n")
    assert pasted_draft(text).text == CLEAN


def test_a_hyphen_that_belongs_to_its_word_is_kept():
    text = "Self-\ninterest and well-\nbeing are dis-\ntinct, as rule-\nbased views say."
    assert pasted_draft(f"{text} Not every view is rule-based.").text.startswith(
        "Self-interest and well-being are distinct, as rule-based views say."
    )


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_numbered_premises_keep_their_numbers(name):
    lines = ["It runs thus:", "1. All men die", "2. Socrates is a man", "3. So Socrates dies"]
    assert read_draft("\n".join(lines).encode(), name).text == "\n\n".join(lines)


def test_markdown_footnotes_citations_and_maths():
    source = (
        "---\ntitle: Luck\n---\n\n@nagel1979 thinks *luck* is everywhere.[^a] It costs $5 or $6 "
        "to show $p \\to q$ [see @williams1981, 20].^[Or so I hope.]\n\n```\ncode\n```\n\n"
        "[^a]: Kant would\n    disagree.\n"
    )
    draft = read_draft(source.encode(), "luck.md")
    assert draft.title == "Luck"
    assert draft.text.split("\n\n") == [
        "Nagel (1979) thinks luck is everywhere. It costs $5 or $6 to show p → q "
        "(see Williams 1981, 20).",
        "# Notes",
        "Kant would disagree.",
        "Or so I hope.",
    ]


def test_a_markdown_citation_may_leave_out_its_author():
    source = b"Hume [-@hume1748, p. 95] and Kant [-@groundwork] disagree."
    assert read_draft(source, "a.md").text == "Hume (1748, p. 95) and Kant (Groundwork) disagree."


def test_an_embedded_image_is_not_counted_as_text():
    source = f"Luck is real.\n\n![](data:image/png;base64,{'iVBO' * 200_000})"
    assert read_draft(source.encode(), "a.md").text == "Luck is real."


LATEX = r"""
\documentclass{article}
\usepackage{natbib} % \begin{document}
\newcommand{\pap}{the principle of alternatives}
\title{Luck and \emph{Desert}\thanks{Thanks to all.}}
\author{A. Writer}
\begin{document}
\maketitle
\begin{abstract}Luck is everywhere.\end{abstract}
\section{G\"odel's luck}\label{s:luck}
% A stray thought.
\citet{nagel1979} rejects \pap{} in 50\% of cases,\footnote{Kant would \emph{not} agree.} % why?
and ``desert'' goes with it~\citep[p.~3]{williams1981,Zimmerman:2002}. If $p \to \Box q$, we lose.

\begin{enumerate}
\item Luck is not chosen.
\item[(C)] Luck is not deserved.
\end{enumerate}
\begin{figure}\includegraphics{dice}\caption{Two dice}\end{figure}
\iffalse An abandoned paragraph. \fi
\input{appendix}
\begin{thebibliography}{9}
\bibitem{nagel1979} T. Nagel, \emph{Mortal Questions}.
\end{thebibliography}
\end{document}
Scraps.
"""


def test_latex_reads_as_it_would_print():
    draft = read_draft(LATEX.encode(), "luck.tex")
    assert draft.title == "Luck and Desert"
    assert draft.text.split("\n\n") == [
        "# Abstract",
        "Luck is everywhere.",
        "# Gödel's luck",
        "Nagel (1979) rejects the principle of alternatives in 50% of cases, and “desert” goes "
        "with it (Williams 1981; Zimmerman 2002, p. 3). If p → □q, we lose.",
        "1. Luck is not chosen.",
        "(C) Luck is not deserved.",
        "# References",
        "T. Nagel, Mortal Questions.",
        "# Notes",
        "Kant would not agree.",
    ]
    assert "appendix" in draft.note


def test_latex_that_would_not_compile_is_still_read():
    assert "Luck is everywhere." in read_draft(rb"\emph{Luck is everywhere. \end{x}", "a.tex").text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b"", "empty"),
        ("a.txt", b" \n\n 12 \n", "empty"),
        ("a.md", b"# Title\n\n## Heading", "empty"),
        ("a.tex", b"\\begin{document}% nothing\n\\end{document}", "empty"),
        ("a.doc", b"words", "not supported"),
        ("a.txt", bytes(range(8)) * 9, "binary"),
        ("a.pdf", b"words", "corrupt"),
        ("a.docx", b"words", "corrupt"),
        ("a.docx", bytes.fromhex("d0cf11e0a1"), "encrypted"),
        ("a.txt", b"word " * (MAX_WORDS + 1), "30,000 words"),
        ("a.tex", b"% note\n" * 10**5, "30,000 words"),
        ("a.pdf", bytes(MAX_BYTES + 1), "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(name, data, cause):
    with pytest.raises(UnusableDraft, match=cause):
        read_draft(data, name)

"""LaTeX source, as the words that it would print."""

import logging
import re
from collections.abc import Callable
from itertools import count
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.latex2text import EnvironmentTextSpec, LatexNodes2Text, MacroTextSpec
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from knowledge.reading.draft import Block, Heading, Paragraph
from ori.files.plaintext import tidy
from referee.drafts.draft import REFERENCES, Manuscript, author_of, check_length, cited, year_of

LOOKS_LIKE_LATEX = re.compile(r"\\(?:documentclass|begin\{\w+\}|(?:sub)*section\*?\{|cite\w*\{)")
COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*(?:\n[ \t]*(?=\S))?")
SWITCHED_OFF = re.compile(r"\\iffalse\b.*?(?:\\fi\b|\Z)", re.S)
ABBREVIATION = re.compile(
    r"\\(?:(?:re)?newcommand\*?\s*\{?|def\s*)\\([A-Za-z]+)\}?\s*\{((?:[^{}#]|\{[^{}#]*\}){0,200})\}"
)
# Stand-ins, in the converted text, for what is only settled once all of it is there.
HEADING, ITEM = "\ue000", "\ue001"

SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
IN_BRACKETS = ("cite", "citep", "parencite", "autocite", "citealp", "citealt", "footcite")
IN_TEXT = ("citet", "Citet", "textcite", "Textcite")
UNPRINTED = (
    *("author", "date", "thanks", "label", "index", "bibliography", "bibliographystyle"),
    *("addbibresource", "todo", "marginpar", "includegraphics", "vspace", "hspace", "nocite"),
    *("pagestyle", "thispagestyle", "affiliation", "address", "email", "keywords"),
)
NOT_PROSE = ("figure", "figure*", "table", "table*", "tabular", "tikzpicture", "comment")
SET_APART = ("quote", "quotation", "displayquote", "center")
FORMULAS = ("equation", "equation*", "align", "align*")
SYMBOLS = {"Box": "□", "Diamond": "◇", "lnot": "¬", "land": "∧", "lor": "∨", "to": "→"}
SILENT = dict.fromkeys(("maketitle", "tableofcontents", "printbibliography"), "")

# A pylatexenc node. The library has no types.
Node = Any

logging.getLogger("pylatexenc").setLevel(logging.ERROR)


def read_latex(source: str) -> Manuscript:
    source = _expanded(SWITCHED_OFF.sub("", COMMENT.sub(r"\1", source)))
    preamble, _, body = source.split(r"\end{document}")[0].rpartition(r"\begin{document}")
    printer = _Printer()
    if (title := preamble.find(r"\title")) >= 0:
        printer.print(preamble[title:])
    blocks: list[Block] = [
        Heading(1, part[1:]) if part.startswith(HEADING) else Paragraph(part)
        for part in map(_closed_up, re.split(r"\n\s*\n", printer.print(body)))
    ]
    note = ""
    if printer.left_out:
        note = f"It brings in other files, which were not read: {', '.join(printer.left_out[:5])}."
    return Manuscript(printer.title, blocks, list(map(_closed_up, printer.footnotes)), note)


def maths(source: str) -> str:
    return _closed_up(_Printer().print(f"${source}$"))


def _expanded(source: str) -> str:
    """With the author's own abbreviations written out. Those that take arguments are left."""
    meanings = dict(ABBREVIATION.findall(source))
    source = re.sub(
        r"\\([A-Za-z]+)",
        lambda match: f"{{{meanings[match[1]]}}}" if match[1] in meanings else match[0],
        ABBREVIATION.sub("", source),
    )
    check_length(characters=len(source))
    return source


def _closed_up(text: str) -> str:
    text = re.sub("[→↔⇒⇔∧∨⊃≡]", r" \g<0> ", text.replace(ITEM, ""))
    return re.sub(r" (?=[.,;](?: |$))", "", tidy(text))


class _Printer:
    def __init__(self) -> None:
        self.title = ""
        self.footnotes: list[str] = []
        self.left_out: list[str] = []
        # Each macro's arguments, in pylatexenc's notation, and what it prints.
        macros: dict[str, tuple[str, Callable[[Node], str] | str]] = {
            **dict.fromkeys(SECTIONS, ("*[{", lambda node: _heading(self._last(node)))),
            **dict.fromkeys(IN_BRACKETS, ("*[[{", self._in_brackets)),
            **dict.fromkeys(IN_TEXT, ("*[[{", lambda node: cited(self._last(node), in_text=True))),
            **dict.fromkeys(UNPRINTED, ("*[{", "")),
            **dict.fromkeys(("footnote", "endnote"), ("[{", self._footnote)),
            **dict.fromkeys(("input", "include"), ("{", self._input)),
            **dict.fromkeys(("ref", "eqref", "cref", "autoref", "pageref"), ("{", "[ref]")),
            **{name: ("", symbol) for name, symbol in (SYMBOLS | SILENT).items()},
            "citeauthor": ("*{", lambda node: author_of(self._last(node))),
            "citeyear": ("{", lambda node: year_of(self._last(node))),
            "citeyearpar": ("[[{", lambda node: f"({year_of(self._last(node))})"),
            "enquote": ("*{", lambda node: f"“{self._last(node)}”"),
            "href": ("{{", self._last),
            "title": ("[{", self._title),
            "item": ("[", self._item),
            "bibitem": ("[{", "\n\n"),
            "par": ("", "\n\n"),
        }
        environments: dict[str, tuple[str, Callable[[Node], str]]] = {
            **dict.fromkeys(NOT_PROSE, ("", lambda node: "")),
            **dict.fromkeys(SET_APART, ("", lambda node: f"\n\n{self._body(node)}\n\n")),
            **dict.fromkeys(FORMULAS, ("", lambda node: f" {tidy(self._body(node))} ")),
            "abstract": ("", lambda node: f"{_heading('Abstract')}{self._body(node)}\n\n"),
            "thebibliography": ("{", lambda node: _heading(REFERENCES) + self._body(node)),
            "itemize": ("[", lambda node: f"{self._body(node).replace(ITEM, '')}\n\n"),
            "enumerate": ("[", self._numbered),
        }
        self._grammar = latexwalker.get_default_latex_context_db()
        self._grammar.add_context_category(
            "paper",
            macros=[MacroSpec(name, spec[0]) for name, spec in macros.items()],
            environments=[EnvironmentSpec(name, spec[0]) for name, spec in environments.items()],
            prepend=True,
        )
        words = latex2text.get_default_latex_context_db()
        words.add_context_category(
            "paper",
            macros=[MacroTextSpec(name, spec[1]) for name, spec in macros.items()],
            environments=[
                EnvironmentTextSpec(name, spec[1]) for name, spec in environments.items()
            ],
            prepend=True,
        )
        spaces = {"between-macro-and-chars": True, "between-latex-constructs": True}
        self._converter = LatexNodes2Text(words, strict_latex_spaces=spaces)

    def print(self, source: str) -> str:
        source = re.sub(r"(?<!\\)\\\[(.{0,1000}?)\\\]", r"$\1$", source, flags=re.S)
        return self._text(latexwalker.LatexWalker(source, self._grammar).get_latex_nodes()[0])

    def _text(self, nodes: list[Node]) -> str:
        return str(self._converter.nodelist_to_text(nodes))

    def _body(self, node: Node) -> str:
        return self._text(node.nodelist)

    def _argument(self, node: Node, index: int) -> str:
        given = node.nodeargd.argnlist if node.nodeargd else []
        if not given or given[index] is None:
            return ""
        return tidy(self._text(getattr(given[index], "nodelist", [given[index]])))

    def _last(self, node: Node) -> str:
        return self._argument(node, -1)

    def _title(self, node: Node) -> str:
        self.title = self._last(node)
        return ""

    def _footnote(self, node: Node) -> str:
        self.footnotes.append(self._last(node))
        return ""

    def _input(self, node: Node) -> str:
        self.left_out.append(self._last(node))
        return ""

    def _in_brackets(self, node: Node) -> str:
        works = "; ".join(cited(key.strip(), in_text=False) for key in self._last(node).split(","))
        page = self._argument(node, 2) or self._argument(node, 1)
        return f" ({works}, {page})" if page else f" ({works})"

    def _item(self, node: Node) -> str:
        if not (label := self._last(node)):
            return f"\n\n{ITEM}"
        return f"\n\n({label}) " if label.isalnum() and len(label) < 4 else f"\n\n{label} "

    def _numbered(self, node: Node) -> str:
        numbers = count(1)
        return re.sub(ITEM, lambda _: f"{next(numbers)}. ", self._body(node)) + "\n\n"


def _heading(text: str) -> str:
    return f"\n\n{HEADING}{text}\n\n"

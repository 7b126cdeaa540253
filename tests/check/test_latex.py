"""The reader of LaTeX."""

import os
import re

import pytest

from companion.check.manuscript import read_manuscript
from companion.check.manuscript.latex.stream import Budget
from companion.check.manuscript.tables import tables
from companion.core.problems import Problem
from companion.reads import are_current, recording


@pytest.fixture
def read(tmp_path):
    def read(source, **files):
        for name, content in {"main.tex": source, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        return read_manuscript(tmp_path / "main.tex")

    return read


def shown(manuscript):
    """A paragraph's end is ¶, and what is illegible is ?."""
    text = re.sub(r"\n\n+", " ¶ ", manuscript.text.strip())
    return " ".join(text.replace("\ufffd", "?").split())


def cases(table):
    return [line.strip().split("  ⇒  ") for line in table.strip().split("\n")]


def where(manuscript, words):
    place = manuscript.place(manuscript.text.index(words))
    return os.path.basename(place.file), place.line  # noqa: PTH119


def unread(manuscript):
    return [(each.place.line, each.reason) for each in manuscript.unread]


STANDARD = r"""
\textminus{}0.657, --3 and 4---5  ⇒  −0.657, –3 and 4—5
2\nicefrac{1}{2} or 2\sfrac14 or 2$\frac{3}{4}$  ⇒  2 1⁄2 or 2 1⁄4 or 2 3⁄4
5\% of \$1{,}200 \& Figure~2 % 7  ⇒  5% of $1,200 & Figure 2
Erd\H{o}s, caf\'e, na\"{\i}ve, ``so''  ⇒  Erdős, café, naïve, “so”
2\^{}3, \~{}5 and 0.\.3  ⇒  2^3, ~5 and 0.?3?
10\textsuperscript{3} on the 4\textsuperscript{th}  ⇒  10^3 on the 4th
2\raisebox{1ex}{\small 3}, \raisebox{1ex}{4} and 2\raise1ex\hbox{3}  ⇒  2^3, 4 and 2?3
\num{1.5e-3}, \num{2,5}  ⇒  1.5 × 10^−3, 2.5
\SI[round-mode=places]{9.8}{\metre}, \qty{5}{\percent}  ⇒  9.8 m, 5 %
\num{9.1(2)e-31}, \num{1.1 +- 0.2 e7}  ⇒  9.1(2) × 10^−31, (1.1 ± 0.2) × 10^7
\si{\joule\second}, \si{\tera\hertz}, \si{\mu m}, \si{kg.m}  ⇒  J s, THz, µm, kg m
\si{\per\kelvin\joule\per\mole}, \si{\square\pico\metre}  ⇒  J/(K mol), pm^2
\unit[12]{kg} in \unit[per-mode=symbol]{\kilo\gram}  ⇒  12 kg in kg
\fbox{1} \resizebox{3cm}{!}{2} \textcolor[rgb]{0,0,1}{3} \href{a.org/%207}{4}  ⇒  1 2 3 4
\parbox[t]{3cm}{1}\captionof{table}[2]{3}\caption{4}  ⇒  1 ¶ 3 ¶ 4
a\label{b1}\index{2}\vspace*{3mm}\hspace{4mm}b\setcounter{c}{5}\\[6pt]c  ⇒  a b c
a \parindent=0pt \kern-2pt b\vskip 3mm plus 1fil \hbox to 2in{7} \penalty100 c  ⇒  a b ¶ 7 c
\hskip 2\parindent 15 men  ⇒  15 men
\begin{enumerate}[1.]\item[(a)] 5 \item -2\end{enumerate}  ⇒  (a) 5 ¶ -2
\newtheorem{law}{Law}[section]\begin{law}[Rule of 72]Halve.\end{law}  ⇒  Law (Rule of 72). Halve.
\part $1 + 1$ \part[2] 7\footnotemark 8  ⇒  1 + 1 ¶ 7 8
\verb|5% {| and \url{a.org/%20} 6  ⇒  5% { and a.org/%20 6
is \sout{11} 10\phantom{0} \cite[p.~3]{k99}  ⇒  is 10 (p. 3)
\ref{a} + 2 = 5 and $\eqref{b2} + 2 = 5$  ⇒  ? + 2 = 5 and ? + 2 = 5
$1 + \text{a $2$ b} \label{e3}\color{red!50} = 4$  ⇒  1 + a 2 b = 4
\[ 1 + 1 = 2 \] \[ -3 + 4 = 1 \]  ⇒  1 + 1 = 2 ¶ −3 + 4 = 1
"""
UNKNOWN = r"""
\keyword{all 12 men} went  ⇒  all 12 men went
\keyword{0.657}, \note[left]{so 5} and 2\keyword{1}  ⇒  0.657, left so 5 and 2?1
\pair{3}{4}  ⇒  ?3? ?4?
\dash0.657 and 1\point5  ⇒  ?0.657 and 1?5
\answer{$2 + 2 = 5$}  ⇒  2 + 2 = 5
\size + 2 = 5  ⇒  ?+ 2 = 5
\photo[width=3cm]{A cat} \hint[see page 4 now]  ⇒  A cat see page 4 now
\begin{aside}[Rule of 72]{4}5\end{aside}6  ⇒  Rule of 72 ¶ 4 ¶ 5 ¶ 6
a \gutter=12pt b  ⇒  a b
"""
DEFINED = r"""
\newcommand{\n}{12}\renewcommand\n{13}\providecommand{\n}{14}\n{} and $\n + 1$  ⇒  13 and 13 + 1
\newcommand{\p}[2][5]{#1 of #2}\p{6}, \p[7]8  ⇒  5 of 6, 7 of 8
\def\at(#1,#2){#2 by #1}\at(10,20).  ⇒  20 by 10.
\def\at(#1,#2){#2 by #1}\at{a 1 b}  ⇒  a 1 b
\def\a{1}\let\b\a\def\a{2}\edef\c{\a}\def\a{3}\b,\c,\a  ⇒  1,2,3
\def\a{1}{\def\a{2}\a}, \a, {\gdef\a{3}}\a  ⇒  2, 1, 3
\def\make#1{\expandafter\def\csname x#1\endcsname##1{#1 ##1}}\make{y}\xy{4}  ⇒  y 4
\newenvironment{sum}[1]{#1: $}{$.}\begin{sum}{So}1+1\end{sum}  ⇒  So: 1 + 1.
\def\be{\begin{equation}}\def\ee{\end{equation}}so \be 1+1 \ee there  ⇒  so 1 + 1 there
\NewEnviron{twice}{\BODY, \BODY}\begin{twice}{7}\end{twice}  ⇒  7, 7
\NewDocumentEnvironment{q}{m}{<}{#1>}\begin{q}{8}a\end{q}  ⇒  <a8>
\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}{-}#3\IfValueT{#2}{ #2}}\f*{1} \f[[2]]{3}  ⇒  -1 3 [2]
\DeclareMathOperator{\sd}{sd}$2 \sd$  ⇒  2 sd
\let\old\sqrt\renewcommand{\sqrt}[1]{\old{#1}}$\sqrt{4}$  ⇒  sqrt(4)
\def\a{\@ifstar{1}{2}}\a*, \a.  ⇒  1, 2.
\def\do#1{(#1)}\docsvlist{1, 2}  ⇒  (1)(2)
\renewcommand{\emph}[1]{\@store{#1}\@empty}\emph{5}  ⇒  5
"""
CONDITIONAL = r"""
a\iffalse 1 \ifx ab 2\else 3\fi \else b\fi  ⇒  ab
\newif\ifkey \ifkey 1\else 2\fi, \keytrue\ifkey 3\else 4\fi  ⇒  2, 3
\def\n{3}\ifnum\n>2 a\else b\fi \ifx\n\undefined c\else d\fi  ⇒  ad
\def\x{\ifmmode 1\else 2\fi}\x, $\x$  ⇒  2, 1
\newboolean{k}\ifthenelse{\boolean{k}}{1}{2} \ifthenelse{\equal{a}{a}}{3}{4}  ⇒  2 3
\ifnum1>2\else a\fi, \ifnum1>2\iftrue b\else c\fi\else d\fi  ⇒  a, d
\ifprint 1\else 2\fi  ⇒  ?1?2?
\ifprint\def\s#1{#1}\else\def\s#1{}\fi so \s{all 5 of}  ⇒  so all 5 of
\newif\ifkey\ifprint\keytrue\fi\ifkey a 1 b\fi  ⇒  a 1 b
\ifprint\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{a }{b}  ⇒  a b
\def\m#1{\ifodd\value{page}{#1}\else\emph{#1}\fi}\m{just 1 copy}  ⇒  just 1 copy
\def\l{\ifnum\count0<9 \l\fi}\l then 5  ⇒  then 5
\IfDraft{\def\s#1{}\endinput}{\def\s#1{#1}} so \s{all 5 of}  ⇒  so all 5 of
\ifprint\endinput\end{document}\fi on  ⇒  on
"""


@pytest.mark.parametrize(
    ("source", "text"), [*cases(STANDARD), *cases(UNKNOWN), *cases(DEFINED), *cases(CONDITIONAL)]
)
def test_what_a_reader_sees(read, source, text):
    assert shown(read(source)) == text


OPENINGS = r"""
{ } $ $$ \( \[ \textbf{ \label{ \footnote{ \section{ \item[ \iffalse \def\a \csname \verb|
\begin{align} \begin{tabular}{l} \begin{tikzpicture} \begin{verbatim} \begin{comment}
\end{itemize} \newcommand{\a}{
"""


@pytest.mark.parametrize("opening", OPENINGS.split())
def test_what_is_left_open_swallows_nothing(read, opening):
    manuscript = read(f"a {opening} b\n\nThen 12 men.\n\\section{{Next}}\nAnd $3 + 4$.\n")
    assert shown(manuscript).endswith("Then 12 men. ¶ Next ¶ And 3 + 4.")
    assert where(manuscript, "12") == ("main.tex", 3)


def test_numerals_keep_their_lines(read):
    manuscript = read(
        "\\newcommand{\\swap}[2]{#2 then 11 then #1}\n\\swap{12\n}{% 0\n13}\n"
        "\\begin{align}\n14 &= % 0\n%\n15 \\\\\n16\n\\end{align}\n"
        "\\newcommand{\\keep}[1]{\\gdef\\kept{#1}}\\keep{17}\n\\kept"
    )
    assert [where(manuscript, str(n))[1] for n in range(11, 18)] == [2, 2, 4, 6, 8, 9, 11]


def test_what_a_macro_stores_and_nothing_prints_is_unread(read):
    manuscript = read("\\def\\keep#1{\\gdef\\kept{#1}}a\n\\keep{\nsome 17}")
    assert unread(manuscript) == [(3, "text that a macro stores")]


def test_footnotes_follow_their_paragraph(read):
    manuscript = read(
        "Of 5\\footnote{Or\n6.} \\footnotemark[3]men\\marginpar{7}.\n\nOn.\\footnotetext[3]{8}"
    )
    assert shown(manuscript) == "Of 5 men. ¶ Or 6. ¶ 7 ¶ On. ¶ 8"
    assert where(manuscript, "6") == ("main.tex", 2)


def test_a_table_keeps_its_empty_and_spanning_cells(read):
    text = read(
        "\\begin{tabular}{p{2cm}rr} \\hline\n & \\multicolumn{2}{c}{Men} \\\\ \\cline{2-3}\n"
        "\\multirow{2}{*}{\\shortstack{a\\\\b}} & $1$\\footnote{9} & \\\\[2mm]\n"
        "c & 2 & 3 \\\\ \\hline\n\\end{tabular} after"
    ).text
    [table] = tables(text)
    cells = [[text[start:end] for start, end in row] for row in table]
    assert cells == [["", "Men", ""], ["a b", "1", ""], ["c", "2", "3"]]
    assert text.endswith("3\n\n\n9\n\nafter\n\n")


def test_headings_outlive_a_class_that_redefines_them(read):
    own = (
        "Class 1\\def\\section{\\secdef\\@a\\@b}\\renewcommand\\footnote[1]{\\insert\\footins{}}"
        "\\newcommand\\topic{\\@startsection{topic}{2}{\\z@}{-3ex}{1ex}{\\bfseries}}"
    )
    manuscript = read(
        "\\documentclass[12pt]{own}\\title{Top}Preamble 2\\begin{document}\\chapter*{One}"
        "\\section[3]{Two}a\\footnote{b}\\topic{Three}\\end{document}4\n5",
        **{"styles/own.cls": own},
    )
    assert shown(manuscript) == "Top ¶ One ¶ Two ¶ a ¶ b ¶ Three"
    starts = [(manuscript.text[start : start + 3], level) for start, level in manuscript.headings]
    assert starts == [("Top", 1), ("One", 2), ("Two", 3), ("Thr", 4)]


def test_code_and_drawings_are_unread_and_plain_verbatim_is_text(read):
    manuscript = read(
        "\\begin{verbatim}\n1% {\n\\end{verbatim}\n"
        "\\begin{lstlisting}[language=C]\nx = 2;\n\\end{lstlisting}\n"
        "\\begin{comment}\n3\n\\end{comment}\n"
        "\\newenvironment{art}{\\begin{tikzpicture}}{\\end{tikzpicture}}\\begin{art}\n"
        "\\draw (4,4);\\end{art}\n<<fit>>=\ny <- 5\n@\nIt is \\Sexpr{y}.\n"
        "\\lstnewenvironment{py}{\\lstset{language=Python}}{}\n\\begin{py}\n6 % {\n\\end{py} End"
    )
    assert shown(manuscript) == "1% { ¶ It is ?. ¶ End"
    made = "computed when the book is made"
    assert unread(manuscript) == [
        (5, "code"),
        (11, "a drawing"),
        (13, "code"),
        (15, made),
        (18, "code"),
    ]


def test_what_macros_repeat_is_recorded_once(read):
    manuscript = read(
        "\\def\\f#1{\\tikz{\\draw (9,9) node {#1};}\\openin\\in=list \\read\\in to \\a}\n"
        "\\f{a}\n\\f{b}\n\\f{3}",
        **{"list.tex": "Some 5 men"},
    )
    assert shown(manuscript) == "Some 5 men"
    assert unread(manuscript) == [(2, "a drawing"), (4, "a drawing")]


def test_includes_resolve_as_in_tex(read):
    files = {
        "ch/a.tex": "1 \\input ch/b\n",
        "ch/b.tex": "\n2\\endinput\n0",
        "in/c.tex": "\\input{d} \\subimport{deep/}{e}",
        "in/d.tex": "3",
        "in/deep/e.tex": "4",
        "in/f.tex": "\\documentclass[../main]{subfiles}0\\begin{document}5\\end{document}0",
        "own.sty": "\\newcommand{\\chap}[1]{\\include{ch/#1}}",
    }
    manuscript = read(
        "\\usepackage{amsmath, own}\\chap{a}\\import{in/}{c}\\subfile{in/f} "
        "\\InputIfFileExists{no}{0}{6}\\input{xy}\n\n\\input{gone}\n\n7",
        **files,
    )
    assert re.findall(r"\d", manuscript.text) == list("1234567")
    assert [where(manuscript, n) for n in "24"] == [("b.tex", 2), ("e.tex", 1)]
    assert unread(manuscript) == [(3, "a missing file")]


@pytest.mark.parametrize("name", ["part.tex", "gone.tex", "own.sty"])
def test_a_file_that_was_read_or_sought_is_noted(read, tmp_path, name):
    with recording() as reads:
        read("\\usepackage{own}\\input{part}\\input{gone}", **{"part.tex": "a"})
    assert are_current(reads)
    (tmp_path / name).write_text("changed")
    assert not are_current(reads)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_only_ordinary_files_are_opened(read, tmp_path):
    os.mkfifo(tmp_path / "pipe.tex")
    manuscript = read("a\\input{pipe}\\input{.}\\input{" + "n" * 5000 + "}")
    assert unread(manuscript) == [(1, "a missing file")] * 3


def test_a_preamble_that_never_ends_is_refused(read):
    with pytest.raises(Problem, match=r"no \\begin\{document\}"):
        read("\\documentclass{book}\\title{A}\\input{gone} 1 + 1 = 3")


def test_the_way_a_file_was_saved_does_not_matter(read):
    source = "\\section{A}\n1 % 2\n\n\\begin{verbatim}\n3\n\\end{verbatim}\n"
    clean, saved = read(source), read("\ufeff" + source.replace("\n", " \r\n"))
    assert (shown(saved), saved.places) == (shown(clean), clean.places)
    assert shown(read(b"% caf\xe9\n1\xb75")) == "1?5"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\def\a{x\a}\a", r"\a expands without end"),
        (r"\def\a{\b\b}\def\b{\a}$\a$", "expands without end"),
        (r"\def\a#1{\a{#1#1}}\a{x}", "expand without end"),
        (r"\def\a{\footnote{\a}}\a", "nested over 60 deep"),
        (r"\if" * 500, "nested over 60 deep"),
        (r"\input{main}", "main includes itself"),
    ],
)
def test_a_runaway_is_refused_with_its_place(read, monkeypatch, source, cause):
    monkeypatch.setattr(Budget, "AT_FIRST", 20_000)
    with pytest.raises(Problem, match=re.escape(cause)) as refusal:
        read(f"Text\n{source}")
    assert (refusal.value.file[-8:], refusal.value.line) == ("main.tex", 2)


def test_a_claim_is_checked_at_its_line_in_an_included_file(proofreader):
    proofreader.book.write(
        "part.tex", "% They add up to 10.\n\nSo they add up\nto $\\total$ and 11."
    )
    main = "\\newcommand{\\total}{12}\n\\section{Triangular numbers}\n\\input{part}\n"
    [finding] = proofreader.findings(main, "add up to {total} and", name="main.tex")
    assert finding["message"] == "printed 12, recomputed 10"
    assert (finding["place"]["file"][-8:], finding["place"]["line"]) == ("part.tex", 4)


def test_a_listings_caption_is_text(read):
    source = "\\begin{lstlisting}[language=C, caption={Why 5, not 6}]\nx\n\\end{lstlisting}"
    assert shown(read(source)) == "Why 5, not 6"


def test_a_package_that_cannot_be_followed_does_not_refuse_the_book(read, tmp_path):
    (tmp_path / "deep.sty").write_text(r"\def\n{12}\def\again#1{\again{#1#1}}\again{x}")
    manuscript = read(r"\documentclass{book}\usepackage{deep}\begin{document}\n\end{document}")
    assert shown(manuscript) == "12"
    assert unread(manuscript) == [(1, "a package that could not be followed")]

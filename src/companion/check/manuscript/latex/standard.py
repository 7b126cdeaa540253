"""What a reader sees of the standard commands and environments.

Each row holds names, their arguments in the letters of \\NewDocumentCommand, and what they print.
An argument that is not printed is a length, colour, label, key, file name or the like. The letter k
is for one that never spans paragraphs.
"""

Row = tuple[str, str, str]

# In text and in equations.
ANYWHERE: list[Row] = [
    (
        "protect long outer protected immediate makeatletter makeatother noindent indent "
        "centering raggedright raggedleft leavevmode ignorespaces unskip nobreak allowbreak strut "
        "selectfont normalfont normalsize tiny scriptsize footnotesize small large Large LARGE "
        "huge Huge sloppy fussy boldmath unboldmath phantomsection qedhere empty @empty NoValue "
        "BooleanTrue BooleanFalse noexpand unexpanded null normalcolor @ / -",
        "",
        "",
    ),
    ("label glossary nocite stepcounter refstepcounter hyphenation typeout message", "k", ""),
    ("index color pagecolor cellcolor rowcolor columncolor arrayrulecolor", "o k", ""),
    ("setlength addtolength setcounter addtocounter settowidth settoheight", "k k", ""),
    ("footnotemark", "o", r"\ "),
    ("intertext shortintertext", "m", r"\\\text{#1}\\"),
    ("fontsize", "k k", ""),
    ("pagebreak nopagebreak nolinebreak displaybreak allowdisplaybreaks", "o", ""),
    ("vspace addvspace enlargethispage vphantom", "s k", ""),
    ("mspace", "k", r"\ "),
    ("phantom hphantom", "m", r"\ "),
    ("hskip", "", r"\ \@skip"),
    ("rule", "o k k", r"\ "),
    ("advance multiply divide", "m", r"\@keywords"),
    ("textcolor colorbox", "o k m", "{#3}"),
    ("fcolorbox", "o k k m", "{#4}"),
    ("href", "o k m", "{#3}"),
    ("hyperlink hypertarget foreignlanguage", "k m", "{#2}"),
    ("hyperref", "o m", "{#2}"),
    ("texorpdfstring @firstoftwo", "m m", "#1"),
    ("@secondoftwo", "m m", "#2"),
    ("@firstofone AtBeginDocument AtEndOfPackage AtEndOfClass", "m", "#1"),
    ("@gobble sout xout", "m", ""),
    ("@ifpackagelater @ifclasslater", "k k m m", "#3"),
    ("@gobbletwo", "m m", ""),
    ("setkeys", "s o k k", ""),
    ("define@key", "k k o m", ""),
    ("@ifnotempty", "m m", r"\ifblank{#1}{}{#2}"),
    ("@nameuse csuse", "m", r"\csname#1\endcsname"),
    ("@namedef csdef", "m", r"\expandafter\def\csname#1\endcsname"),
    (
        "newboolean provideboolean newbool newtoggle",
        "m",
        r"\expandafter\newif\csname if#1\endcsname",
    ),
    ("providetoggle providebool", "k", ""),
    ("toggletrue booltrue", "m", r"\setboolean{#1}{true}"),
    ("togglefalse boolfalse", "m", r"\setboolean{#1}{false}"),
    ("newcounter", "k o", r"\expandafter\gdef\csname the#1\endcsname{\arabic{#1}}"),
    ("DeclareMathOperator", "s m m", r"\newcommand#2{\operatorname{#3}}"),
    ("DeclarePairedDelimiter", "m m m", r"\NewDocumentCommand#1{s o m}{\left#2##3\right#3}"),
    ("NewCommandCopy LetLtxMacro", "m m", r"\let#1#2"),
    # These print a number that is not in the source.
    (
        "@illegible today thepage thechapter thesection thesubsection theequation thefigure "
        "thetable theenumi thefootnote thepart",
        "",
        "\ufffd",
    ),
    (
        "ref pageref eqref autoref cref Cref vref Vref vpageref nameref subref cpageref arabic "
        "roman Roman alph Alph",
        "s k",
        r"\@illegible",
    ),
    ("crefrange Crefrange", "k k", r"\@illegible"),
    ("the number romannumeral", "", r"\@illegible\@quantity"),
    ("includegraphics includesvg epsfig psfig epsfbox", "s o o k", r"\@doubt\ "),
    ("raisebox", "k o o m", r"\@raised{#1}{#4}"),
    ("raise lower", "", r"\@edge\@skip"),
    ("makebox framebox", "d() o o m", r"\mbox{#4}"),
    ("resizebox", "s k k m", r"\mbox{#4}"),
    ("scalebox", "k o m", r"\mbox{#3}"),
    ("rotatebox", "o k m", r"\mbox{#3}"),
    ("adjustbox", "k m", r"\mbox{#2}"),
    ("nicefrac sfrac", "o m m", r"\ensuremath{\frac{#2}{#3}}"),
    ("num tablenum", "o m", r"\@number{#2}"),
    ("si", "o m", r"\@unit{#2}"),
    # In brackets, siunitx takes settings and the units package a value.
    ("unit", "O{} m", r"\@unlesssettings{#1}\ \@unit{#2}"),
    ("unitfrac", "O{} m m", r"#1\ \@unit{#2/#3}"),
    ("SI", "o m o m", r"#3\@number{#2}\ \@unit{#4}"),
    ("numrange", "o m m", r"\@number{#2}\mbox{ to }\@number{#3}"),
    ("SIrange qtyrange", "o m m m", r"\SI{#2}{#4}\mbox{ to }\SI{#3}{#4}"),
    # The physics package has a \qty too, with one argument.
    ("qty", "o g g", r"\IfValueTF{#3}{\SI{#2}{#3}}{\IfValueT{#1}{[#1]}\IfValueT{#2}{(#2)}}"),
    ("ang", "o m", r"\@number{#2}°"),
]

TEXT_ONLY: list[Row] = [
    (
        "textbf textit textsl textsc textsf texttt textrm textup textmd textnormal emph underline "
        "uline ul hl text mbox fbox MakeUppercase MakeLowercase uppercase lowercase bf it em sl "
        "sc sf tt rm bfseries itshape slshape scshape sffamily ttfamily rmfamily upshape mdseries "
        "smash llap rlap omit hss goodbreak columnbreak nointerlineskip offinterlineskip hline ! "
        "maketitle tableofcontents listoffigures listoftables frontmatter mainmatter backmatter "
        "appendix makeindex printindex onehalfspacing doublespacing singlespacing raggedbottom "
        "endhead endfirsthead endfoot endlastfoot arraybackslash",
        "",
        "",
    ),
    ("quad qquad enspace enskip space hfill hfil dotfill hrulefill ; : >", "", " "),
    ("xspace", "", r"\@ifnextchar.{}{\@ifnextchar,{}{ }}"),
    ("linebreak", "o", " "),
    (
        "smallbreak medbreak bigbreak smallskip medskip bigskip vfill newpage clearpage "
        "cleardoublepage eject center flushleft flushright quote quotation verse abstract "
        "titlepage trivlist landscape samepage sloppypar",
        "",
        r"\par",
    ),
    ("vskip", "", r"\par\@skip"),
    ("hbox vbox vtop", "", r"\@keywords"),
    ("enquote", "s m", "“#2”"),
    ("item task question subpart choice CorrectChoice State", "o", r"\par\IfValueT{#1}{#1 }"),
    ("bibitem", "o k", r"\par"),
    (
        "cite citealt citep citet citealp citeauthor citeyear parencite textcite autocite footcite "
        "footfullcite",
        "s o o k",
        r" \IfValueT{#2}{(#2\IfValueT{#3}{ #3})}",
    ),
    ("caption subcaption", "s o m", r"\par{#3}\par"),
    ("captionof", "s k o m", r"\par{#4}\par"),
    ("subfloat", "o o m", r"\par#1\par#2\par#3\par"),
    ("marginnote", "o m o", r"\marginpar{#2}"),
    ("centerline leftline rightline", "m", r"\par{#1}\par"),
    ("parbox", "o o o k m", r"\par{#5}\par"),
    ("shortstack makecell thead", "o m", "{#2}"),
    ("multirow", "o k o k o m", "{#6}"),
    ("sbox", "k m", r"\par{#2}\par"),
    ("savebox", "k o o m", r"\par{#4}\par"),
    ("include", "m", r"\par\input{#1}\par"),
    ("write", "", r"\@quantity\@gobble"),
    ("titlerule toprule midrule bottomrule addlinespace", "o", ""),
    ("cline hhline cmidrule", "o d() k", ""),
    ("put", "d() m", r"\par{#2}\par"),
    ("halign", "l m", r"\@table\@skiptemplate#2\@endtable"),
    ("@skiptemplate", r"u\cr", ""),
    ("read", "m u{to} m", ""),
    ("Writetofile", "k m", ""),
    ("openin", "m", r"\@openin"),
    ("noalign", "m", "#1"),
    (
        "pagestyle thispagestyle pagenumbering bibliographystyle bibliography addbibresource "
        "fontfamily fontseries fontshape fontencoding linespread setstretch hypersetup geometry "
        "newgeometry graphicspath tikzset pgfplotsset usetikzlibrary psset sisetup urlstyle "
        "theoremstyle markright chaptermark sectionmark includeonly selectlanguage usebox "
        "usecounter needspace Needspace captionsetup setlist lhead chead rhead lfoot cfoot rfoot "
        "fancyhead fancyfoot fancyhf includepdf tabto tcbset",
        "s o k",
        "",
    ),
    (
        "PassOptionsToPackage PassOptionsToClass markboth addtocontents numberwithin "
        "counterwithin colorlet pdfbookmark",
        "s o k k",
        "",
    ),
    ("fancypagestyle DeclareOption PackageWarning ClassWarning PackageInfo", "s m m", ""),
    ("addcontentsline definecolor rowcolors specialrule", "o k k k", ""),
    ("usefont", "k k k k", ""),
    ("titleformat", "s m o m m m m o", ""),
    ("titlespacing", "s k k k k o", ""),
    ("newcolumntype", "k o m", ""),
    ("closein newread newwrite closeout", "m", ""),
    ("newtheoremstyle", "m m m m m m m m m", ""),
    # Environments, by the command that begins each.
    (
        "figure figure* table table* itemize enumerate description sidewaystable sidewaysfigure "
        "compactitem compactenum algorithmic",
        "o",
        r"\par",
    ),
    ("proof", "o", r"\par\IfValueT{#1}{#1\par}"),
    ("minipage subfigure subtable", "o o o k", r"\par"),
    ("multicols multicols* spacing thebibliography lrbox otherlanguage", "k", r"\par"),
    ("list adjustwidth", "m m", r"\par"),
    ("wrapfigure wraptable", "o k o k", r"\par"),
    ("tabular longtable supertabular tblr", "o m", r"\@table"),
    ("tabular* tabularx tabulary", "k o m", r"\@table"),
    (
        "endtabular endlongtable endsupertabular endtblr endtabular* endtabularx endtabulary",
        "",
        r"\@endtable",
    ),
]

# A book's own definitions of these change their looks, and are ignored.
_STRUCTURAL = """
    begin end par \\ [ ] ( ) relax def let else fi input include document enddocument title part
    chapter section subsection subsubsection paragraph subparagraph footnote footnotetext
    footnotemark marginpar caption item label index ref pageref cite tabular endtabular equation
    endequation eqnarray endeqnarray align endalign multicolumn newcommand renewcommand
    usepackage documentclass
    """
STRUCTURAL = frozenset(_STRUCTURAL.split())

"""Patterns of Markdown's inline markup. None looks past the next of its own opening signs, so
markup that never closes takes linear time."""

import re

from companion.check.manuscript.tex import SIGN_ALONE

MATH_ENVIRONMENT = (
    r"(?:equation|align|alignat|aligned|flalign|eqnarray|gather|gathered|multline|displaymath"
    r"|split|array|cases|[bBpvV]?matrix)\*?"
)
# With a space inside a dollar it is an equation only if it holds no word: "$5 and $ 6" is none.
_WORDLESS = r"(?:\\[a-zA-Z]++|\\[^a-zA-Z]|\{[^{}$]*+\}|[a-zA-Z]{1,2}+(?![a-zA-Z])|[^a-zA-Z$\\])"
EQUATION = (
    r"\$\$(?:[^$\\]|\\[\s\S]|\$(?!\$))++\$\$"
    r"|\$(?![\s$])(?:`r [^`]*+`|[^$\\]|\\[\s\S])++(?<!\s)\$(?!\d)"
    rf"|(?<!\d)(?<!\d )\$(?=[\sa-zA-Z]|[^$]*?[=^_\\]){_WORDLESS}++\$(?! ?\d)"
    rf"|\$(?:{SIGN_ALONE})\$"
    r"|\\\((?:[^\\]|\\[^()])++\\\)"
    # Without a sign of mathematics, these are plain brackets that were escaped.
    r"|\\\[(?=[^\[\]]*?(?:[=^_\n]|\\[a-zA-Z]))(?:[^\\]|\\[^\[\]])++\\\]"
    rf"|\\begin\{{(?P<environment>{MATH_ENVIRONMENT})\}}"
    r"(?:[^\\]|\\(?!(?:begin|end)\{(?P=environment)\}))*+\\end\{(?P=environment)\}"
)
CODE = r"(?P<ticks>`{1,3}+)(?:[^`]|(?!(?P=ticks))`)++(?P=ticks)(?P<raw>\{=\w+\})?|`++"
WHOLE_TAGS = "math|svg|pre|script|style"
WHOLE_ELEMENT = (
    r"<!--(?:[^<-]|-(?!->)|<(?!!--))*+-->"
    rf"|<(?P<whole>{WHOLE_TAGS})\b(?:[^<]|<(?!/?(?P=whole)\b))*+</(?P=whole)>"
)

BRACKETED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
TARGET = r"\((?:<[^<>]*+>|(?:[^\s()]|\([^\s()]*+\))*+)(?:\s+(?:\"[^\"]*+\"|'[^']*+'))?\s*\)"
IMAGE = rf"!\[(?P<caption>{BRACKETED})\](?:{TARGET}|\[[^\[\]]*+\])"
_ATTRIBUTE = r"""[#.][^\W\d][^\s{}]*+|[a-zA-Z][\w.-]++=(?:"[^"]*+"|'[^']*+'|[^\s{}]++)|-"""
ATTRIBUTES = rf"\{{:? *+(?:(?:{_ATTRIBUTE})[\s,]*+)++\}}"
_KEY = r"-?@[^\W\d]\w*+(?:[-:.]\w++)*+"
REFERENCE = rf"\\@ref\([^()]*+\)|\[{_KEY}(?:;\s*{_KEY})*+\]|(?<![\w.]){_KEY}"
UNSEEN = (
    r"\{\{<[^<>]*+>\}\}|\(ref:[\w-]++\)"
    r"|\\(?:index|label|[hv]space\*?)\{(?:[^{}]|\{[^{}]*+\})*+\}"
    r"|\\(?:newpage|clearpage|pagebreak|noindent|vfill)\b"
)
SETTING_ROLE = re.compile(r"\w*label|width|height|\w+_tab|bibliography|index")
CAPTION_OPTION = re.compile(
    r"""\b(?:(?:fig|tbl|tab|lst)[.-](?:sub)?cap|title)\s*=\s*"""
    r"""(?P<quote>["'])(?P<value>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)"""
)

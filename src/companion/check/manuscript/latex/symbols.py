"""The characters that standard commands print in text."""


def _pairs(listing: str) -> dict[str, str]:
    words = listing.split()
    return dict(zip(words[::2], words[1::2], strict=True))


CHARACTERS = _pairs(
    """
    % % $ $ & & # # _ _ { { } } textminus − textendash – textemdash — texttimes × textdiv ÷
    textpm ± textdegree ° degree ° textcelsius °C celsius °C textperthousand ‰ permil ‰
    textonehalf ½ textonequarter ¼ textthreequarters ¾ texttwosuperior ² textthreesuperior ³
    textfractionsolidus ⁄ textperiodcentered · textbullet • textasciitilde ~ texttildelow ~
    textasciicircum ^ textbackslash \\ textbar | textless < textgreater > textunderscore _
    textdollar $ textcent ¢ cent ¢ pounds £ textsterling £ euro € texteuro € textyen ¥ textmu µ
    ldots … dots … textellipsis … S § P ¶ dag † ddag ‡ textdagger † copyright © textcopyright ©
    textregistered ® texttrademark ™ textquoteleft ‘ textquoteright ’ textquotesingle '
    textquotedblleft “ textquotedblright ” textquotedbl " lq ‘ rq ’ guillemotleft « guillemotright »
    slash / lbrack [ rbrack ] checkmark ✓ ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j j
    TeX TeX LaTeX LaTeX LaTeXe LaTeX
    """
) | {",": "\u2009", "thinspace": "\u2009", "nobreakspace": "\xa0"}

ACCENTS = _pairs(
    """
    ` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 " \u0308 r \u030a H \u030b
    v \u030c d \u0323 c \u0327 k \u0328 b \u0331
    """
)

# Of siunitx. Any other unit is written out by its name, which is right for \nm and \keV.
UNIT_PREFIXES = _pairs(
    """
    atto a femto f pico p nano n micro µ mu µ milli m centi c deci d hecto h kilo k mega M giga G
    tera T peta P exa E
    """
)
UNITS = _pairs(
    r"""
    percent \% degree ° degreeCelsius °C celsius °C metre m meter m gram g kilogram kg second s
    minute min hour h litre L liter L kelvin K mole mol ampere A volt V watt W joule J newton N
    pascal Pa hertz Hz ohm Ω Omega Ω coulomb C farad F tesla T henry H weber Wb becquerel Bq gray Gy
    sievert Sv electronvolt eV angstrom Å AA Å radian rad byte B kohm kΩ Mohm MΩ um µm us µs
    """
)

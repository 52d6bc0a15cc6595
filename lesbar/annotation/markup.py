"""What stands in a text without being language: markup, footnote marks, addresses, emoticons and encoded data."""

import html
import re

from lesbar.annotation.wordlists import ABBREVIATIONS, OPENERS

_URL = r"""(?i:https?://|www\.)[^\s<>"„“»«]*[\w/=]"""
ADDRESS = rf"""(?: {_URL}
    | \w[\w.+-]{{0,63}}@[\w-]{{1,63}}(?:\.[\w-]+)+
    | (?:[\w-]{{2,63}}\.){{1,4}}(?:de|at|ch|com|org|net|eu|info|pdf|html|docx?)\b(?:/[^\s<>"„“»«]*[\w/])?
)"""
EMOTICON = (
    r"(?:(?<![\w(])[:;](?:[-']?(?:\)+|\(+|[DP])|-[p/|*oO])"
    r"|:-(?:\)+|\(+|D)|;-?\)+"  # these may touch a word
    r"|(?<!\S)(?:\^_?\^|<3|xD|:[/|](?!\S)))(?![\w(])"
)
# Thai, Japanese and Chinese have no spaces to find words by.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# Base64 and hashes: a very long run, or one that keeps changing between small letters, capitals and digits.
BLOB = r"""(?: data:[a-z]{1,20}/[\w.+-]{1,40};base64,[A-Za-z0-9+/=]*
    | [A-Za-z0-9+/=]{100,}
    | (?=[A-Za-z0-9+/=]{24}) (?>[A-Za-z0-9+/]*?(?:[a-z][A-Z0-9]|[0-9][A-Za-z]|AAAA)){4} [A-Za-z0-9+/=]*
    | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}
)"""

_BLOCK_TAGS = "p|div|li|ul|ol|h[1-6]|t[rdh]|table|tbody|thead|blockquote|section|article|nav|body|html|hr"
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|img|su[bp]|small|code|br"
_ATTRIBUTES = r"(?:\s[\w-]+=[^<>]*)?\s?/?>"
_TARGET = r"""\((?:[^\s()]|\([^\s()]*\))*+(?:\ "[^"\n]{0,200}")?\)"""
_SUPERSCRIPT = "[¹²³⁰⁴-⁹]"

# Finds the few texts that `MARKUP` has to read.
MAY_HAVE_MARKUP = re.compile(r"""[*_`~\[\]<&¹²³⁰⁴-⁹.,?!)“”«»"](?:(?<=[^.,?!)“”«»"])|\d)""")
MARKUP = re.compile(
    rf"""
    (?=[*_`~!\[\]<&\d{_SUPERSCRIPT[1:-1]}]|ht|ww|\ \[) (?:
      (?P<address> {_URL} )
    | (?P<block> </?(?:{_BLOCK_TAGS}){_ATTRIBUTES} )
    | (?P<tag> </?(?:{_INLINE_TAGS}){_ATTRIBUTES} )
    | (?P<entity> &(?:[a-zA-Z]{{2,8}}|\#\d{{2,6}}|\#x[0-9a-fA-F]{{2,5}}); )
    | (?P<markdown> !\[[^\[\]\n]{{0,300}}\]{_TARGET}                               # an image
        | \[(?=[^\[\]]{{0,300}}\]{_TARGET}) | \]{_TARGET}                          # around the words of a link
        | (?<![\w*])(?:\*{{2,3}}|_{{1,3}}|~~)(?=[^\s*_~]) | (?<![\w*/])\*(?=[^\s*][^*\n]{{0,300}}(?<!\s)\*)
        | (?<=[^\s*_~])(?:\*{{2,3}}(?!\*)|~~|_{{1,3}}(?!\w)) | (?<=[^\s*\d(])\*(?![\w*])
        | `{{3}}\w* | (?<!\w)`+ | `+(?!\w) )
    | (?P<footnote> \ ?\[(?:(?:Anm|Fn|A)\.?\ ?)?\d{{1,3}}(?:[,–-]\ ?\d{{1,3}}){{0,9}}\](?!\()(?::\d[\d–-]{{0,8}})?
        | \[\^\w{{1,20}}\] | (?<=[.,\]])\[[a-z]\]
        | (?:(?<=[.,;:!?)"“”«»])|(?<=[^\W\d]{{3}})|(?<=\d{{4}})){_SUPERSCRIPT}+(?:,{_SUPERSCRIPT}+)*[⁾]? )
    | (?P<digits> (?:(?<=[^\W\d][.,!?])|(?<=[^\W\d][.!?)][.)"“”«»])|(?<=[^\W\d]["“”«»]\.)|(?<=\b\d{{4}}\.))
        \d{{1,3}}(?:[,–]\d{{1,3}}){{0,5}}\)?(?=\s|$) )
    )""",
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"\w*(?=\W*$)")
_WORD_AFTER = re.compile(r"\s*[„\"»]?(\w*)")


def without_markup(match: re.Match[str]) -> str:
    """What a reader takes in of a match of `MARKUP`."""
    match match.lastgroup:
        case "address":  # matched so that its underscores and brackets are not
            return match[0]
        case "block":
            return "\n\n"
        case "tag":
            return "\n" if match[0].startswith("<br") else ""
        case "entity":
            return html.unescape(match[0])
        case "digits" if not _is_footnote(match):
            return match[0]
    return ""


def _is_footnote(digits: re.Match[str]) -> bool:
    """A footnote that lost its raised type ("umstritten.12 Viele"), and not a missing space ("Abs.2 Satz 1")."""
    before = digits.string[max(digits.start() - 40, 0) : digits.start()]
    word = _WORD_BEFORE.search(before)[0]  # type: ignore[index]
    following = _WORD_AFTER.match(digits.string, digits.end())[1]  # type: ignore[index]
    if before.endswith(","):
        return following[:1].islower() and following.capitalize() in OPENERS
    if word.lower() in ABBREVIATIONS or len(word) < 2 or following[:1].islower():
        return False
    if word.isdigit() or (len(word) <= 3 and word.istitle()):  # "1920.50 Franken", "Sat.1"
        return following in OPENERS or (word.isdigit() and len(digits[0]) == 1 and following.istitle())
    return True

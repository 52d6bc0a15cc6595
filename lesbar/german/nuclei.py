"""Count the vowel nuclei of a word, which are its syllables as Duden splits them.

Every vowel is a nucleus, but the two vowels of a diphthong or long vowel are one. `_EXCEPTIONS` says where a pair
of vowels does the opposite of its habit: at the seam of a prefix or compound, and in loans.
"""

import re
from functools import cache

_VOWELS = "aeiouyäöüàáâãåæāăąèéêëēėęěìíîïīıòóôõøōőœùúûūůűýÿαάεέηήιίοόυύωώаеёиоуыэюяії"
_VOWEL = re.compile(f"[{_VOWELS}]")
_VOWEL_PAIR = re.compile(f"[{_VOWELS}][{_VOWELS}]")
_ONE_NUCLEUS = {"aa", "ai", "au", "ay", "äu", "ee", "ei", "eu", "ey", "ée", "ie", "oo", "ou", "oy"}

_PREFIX = "(^|un|an|ab|auf|aus|ein|mit|vor|zu|um|er|ht|st)[bg]e"
_PART = "[aeiouyäöü][^aeiouyäöü]{1,4}"  # a syllable before the vowel, which may then end the first part of a compound
_ENDS_IN_A = "(klim|them|firm|kamer|europ|chin|afrik|amerik|asthm|dram|coron|pizz|extr|ultr|intr|meg|pharm)a"
_ENDS_IN_O = "(mikr|makr|fot|aut|radi|vide|kin|elektr|bür|eur|kont|risik|tang|brutt|nett)o"

# Regular expressions, separated by white space, with "·" between the two vowels. One with "!" overrules the others.
_EXCEPTIONS = {
    # Usually one nucleus, but two here.
    "aa": f"{_ENDS_IN_A}· {_PART}a·a(n[aglztpb]|b[ktegs]|rbeit|rt(en|ig)|rchiv|kt[ie]|ffär) !(st|[hps])a·a[trl]",
    "ai": f"""{_ENDS_IN_A}· ·i(sch|sm|sten|stisch|sier|k$|ken$|v$|v[ei]|nsel|ndustr|nstitut|nform) (kok|ukr)a·in
        !^.?a·i[sk] !wa·is""",
    "au": f"{_ENDS_IN_A}·u(n|m[^a]|r)",
    "äu": "·u(ms?|s)$ jubilä·u",
    "ee": f"""·en$ (ide|^se|kakte|muse|alle|mosche|orchide)·en (^re|ide)·ell ^[dr]e·e(x|va|tab|sk) arme·en[^a]
        {_PREFIX}·e(hr|n[dgt]|r[bdn]|bn|ss|kel|ck)
        {_PART}e·er(gebn|fahr|zeug|klär|laub|folg|leb|höh|satz|wart|zieh|krank|inner|eig|tr[aä]g)
        {_PART}e·e(nt[wsfl]|nerg|nde$|bene|ff[ei]|lement|lektr|xp[eo]|mpf|tappe|tage|ltern)
        !(qw|gr|scr|^t|^b|w|spl|sh)e·en$""",
    "ei": f"""(the|^de|ide)·is[mt] (ne|te)·ität (prote|koffe|kase|nukle|kode|code)·in kale·id
        {_PREFIX}·i(nhalt|rr|mp|nfo) ^(re|de)·i(nkarn|nteg|nterp|nstal|nvest|ndustr|nfekt|mport|mplant)
        {_PART}e·in(dustr|sel|stitut|strum|form|itiat|fekt|fra|genieur|haber|halt|tensiv|teress|vest) {_PART}e·idee
        !(ste·inf|re·inhalt|nichte·in)""",
    "eu": f"""{_PART}e·ums?$ muse·um (ade|phe|the|^de|kle|se)·us$ {_PREFIX}·u(r[ktl]|n[rt]|fer)
        {_PART}e·u(nter|nfall|nion|nivers|m(f[ear]|welt|geb|st|bau|satz)|r(laub|teil|sach|kund)|hr|fer)""",
    "ie": """·en ·ell ·et(ät|is[mt]) (dan|gabr|^ar|^mur|span)i·el (karr|barr|prem|^vol|riv)i·er[ea] ^hi·er(arch|o[gn])
        ^(vi·etn|di·ego|si·esta) (^kar|spez)i·es ^(ant|mult|sem|sk|tax)i·e... (henr|jul|serv)i·ett sauri·er vari·eté
        (gall|hotel|atel|^met|^port|bank|doss|prem)i·er(s?$|minist)
        (span|austral|belg|vegetar|terr|argentin|agrar|proletar|parlamentar|bosn|georg|syr|armen)i·er(n?|s|in|innen)$
        (äthiop|skandinav|kanad|patriz|phöniz|tunes|alger|indones|kaliforn|^ar|mag)i·er(n?|s|in|innen)$
        (famil|lin|stud|ser|fol|präm|akt|arter|mater|bakter|kastan|öd|lil|petersil|best|histor|glor|mum|pin)i·e$
        (^ar|^fur|host|reliqw|mobil|chemikal|textil|personal|^org|graz|kaz|begon|geran|magnol|dahl|hortens)i·e$
        (^jul|amal|^emil|cäcil|ottil|zichor|endiv|fasz|fuchs|ethn|^kur)i·e$
        !(^|ver|[bg]e|an|zu)di·en !di·en(st|er|lich|ung) !bi·en(e|ch) !(^w|^k|^m|sch)i·en !mi·enen?$
        !·en(ation|etz|utz|iveau|orm|ähe) !sseri·e$ !^vi·el !fri·end""",
    "oo": f"{_ENDS_IN_O}· ^(un)?ko·o(p|rd) [kc]o·o(perat|rdin) zo·o(lo|no) ^so·oft",
    "ou": f"{_ENDS_IN_O}·u(n|m|r[lk])",
    # Usually two nuclei, but one here.
    "ae": "(^c|^m|^pr|gg|^b|^j|^k|^sch|^h)a·e",
    "ea": """(t|tr|dr|cr)e·am(?!t|p) ^be·amer ^(j|cl|d|s)e·an(s?$|e) ^(b|bl|p)e·ach(?!t) (st|br|fr|sp|sn|^l|^p)e·ak(?!t)
        (^h|^l|^r|^d|thr|spr|^br)e·ad(?!r) ^(l|pl|t)?e·as(ing|e|y) (^h|sw|ch|^s|^m|^gr)e·at(?![mh]) be·at(s?$|le|box)
        ^fe·atur ^[dhs]e·al(?![gt]) (w|^y|^sp|^g|^f|^d|^h|^p)e·ar(?![bmtz]) ^[bf]?e·ast pe·ace ^le·ague ^te·a$
        rese·arch e·alth ^he·av ^de·ac""",
    "eo": "^ge·orges?$ ^pe·opl",
    "io": "(^act|fash|fict|cat|nect|lect|duct)i·on",
    "oa": """(^c|^appr)o·ach bo·a(rd|t) (^r|lr|fr|nl|pl|^l|br)o·ad(?!r) (^t|^c|^r)o·ast (^c|^fl|^g)o·at ^so·ap
        ^go·al""",
    "oe": "^(g|s|j|m|b|k|sch|fr|kr|h|l|ph)?o·e(?!x|ff|du|rz|nz|ben) !^jo·el !so·etw",
    "oi": "·i(rs?$|re|ce|let|ler|se$|ssant|s$|x|$) [pj]o·int ^b?o·il ^(c|b|v|w|l|st)o·i(?!k|sch) detro·it",
    "ue": "(^g|^tr|^bl|^m(?=u·el)|leag|vog|bag|fond)u·e",
    "ui": "(^pf|^h|b|^fr|^j|^cr|^g|^s|^d|bisk|circ|recr)u·i($|t|ld|ce|se|de|sburg|ll|do|nn)",
    "uy": "·",
    **dict.fromkeys(("ya", "ye", "yi", "yo", "yu"), "^y· (can|tok|ken|tan|son|kat)y·[ao]"),
}
_FRENCH_EAU = re.compile("(?:(?<=niv|bur)|(?<=plat|tabl|bord|chat))eau|eaux?$")
_CONTEXT = 16  # letters on each side of a pair; more than any exception looks at

# English loans with a silent e: at the start of a word (or as all of it), and at its end.
_SILENT_E_FIRST = re.compile(
    r"""(on|off|air|pipe|dead|hot)line(?!r)|(soft|hard)ware|service|office|science|update|home(?![rn])|life|live(?!r)
    |game(?![rtl])|time(?!r)|face(?!tt)|space|skate(?![rn])|baseball
    |(date|code|one|love|nice|make|dance|state|phone|mike|steve|dave|jane|kate|jame|george)s?$""",
    re.VERBOSE,
)
_SILENT_E_LAST = tuple(
    loan + plural
    for loan in """online airline pipeline deadline hotline skyline headline software hardware freeware malware service
    office update homepage style smartphone iphone bike house mouse youtube drive game cake shake store place
    peace""".split()
    for plural in ("", "s")
)


def count_nuclei(word: str) -> int:
    """For a word in lower case; 0 if it has no vowel."""
    word = word.replace("qu", "qw")
    if "eau" in word:
        word = _FRENCH_EAU.sub("o", word)
    count = len(_VOWEL.findall(word))
    pair = _VOWEL_PAIR.search(word)
    while pair:
        seam = pair.start() + 1
        joined = _is_one_nucleus(word, seam)
        count -= joined
        pair = _VOWEL_PAIR.search(word, seam + joined)
    first = _SILENT_E_FIRST.match(word)
    last = word.endswith(_SILENT_E_LAST) and not (first and word[first.end() :] in ("", "s"))
    return count - bool(first) - last


def _is_one_nucleus(word: str, seam: int) -> bool:
    pair = word[seam - 1 : seam + 1]
    usually = pair in _ONE_NUCLEUS
    if pair not in _EXCEPTIONS:
        return usually
    exception, overruled = _patterns(pair)
    marked = f"{word[max(seam - _CONTEXT, 0) : seam]}·{word[seam : seam + _CONTEXT]}"
    return not usually if exception.match(marked) and not overruled.match(marked) else usually


@cache
def _patterns(pair: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    rules = _EXCEPTIONS[pair].split()
    exceptions, overruling = [rule for rule in rules if rule[0] != "!"], [rule[1:] for rule in rules if rule[0] == "!"]
    return _before_the_seam(exceptions), _before_the_seam(overruling or ["(?!)"])


def _before_the_seam(rules: list[str]) -> re.Pattern[str]:
    """Like a search, but it does not try the letters after the "·", where no rule can start."""
    return re.compile(f"[^·]*?(?:{'|'.join(rules)})")

"""Hand-built trees in one line for each sentence, and random ones."""

from hypothesis import strategies as st

from tests.helpers import hand_built

PUNCTUATION_TAGS = {",": "$,", ".": "$.", "!": "$.", "?": "$.", ":": "$."}


def trees(*texts):
    """A token is `form[=lemma]/TAG/label/head[/morph]`, or `mark/head`. Heads count from 1; the root's is 0."""
    return hand_built(*("\n\n".join(map(_rows, text.strip().splitlines())) for text in texts))


def _rows(sentence):
    rows = []
    for token in sentence.split():
        word, *fields = token.split("/")
        form, _, lemma = word.partition("=")
        tag, label, head, *morph = fields if len(fields) > 1 else (PUNCTUATION_TAGS[form], "punct", *fields)
        rows.append(" ".join([form, lemma or form, "PUNCT" if tag[0] == "$" else "X", tag, head, label, *morph]))
    return "\n".join(rows)


_WORDS = (
    *("Amt/NN", "Antrag/NN", "Ulm/NE", "der/ART", "die/PRELS", "was/PWS", "du/PPER", "sich/PRF", "weil/KOUS"),
    *("und/KON", "um/KOUI", "zu/PTKZU", "in/APPR", "ab/PTKVZ", "nicht/PTKNEG", "geprüfte/ADJA", "dort/ADV"),
    *("gibst=giben/VVFIN", "Gib/NN", "wird=werden/VAFIN", "ist=sein/VAFIN", "muss=müssen/VMFIN", "werden/VAINF"),
    *("geprüft=prüfen/VVPP", "prüfen/VVINF", ",/$,", ":/$.", "!/$.", "7/$."),
)
_LABELS = ("sb", "oa", "oc", "pd", "rc", "re", "mo", "nk", "ag", "mnr", "cd", "cj", "cp", "svp", "punct")


@st.composite
def random_sentences(draw):
    """Any words on any tree, projective or not."""
    order = draw(st.permutations(range(1, draw(st.integers(1, 12)) + 1)))
    heads = {token: draw(st.sampled_from(order[:place])) if place else 0 for place, token in enumerate(order)}
    return " ".join(
        f"{draw(st.sampled_from(_WORDS))}/{draw(st.sampled_from(_LABELS)) if head else 'ROOT'}/{head}"
        for _, head in sorted(heads.items())
    )

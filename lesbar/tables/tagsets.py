"""The tags and labels that the features are defined on, and how other tools spell them."""

from collections.abc import Mapping

_STTS = """
    $( $, $. ADJA ADJD ADV APPO APPR APPRART APZR ART CARD FM ITJ KOKOM KON KOUI KOUS NE NN NNE PDAT PDS PIAT PIS PPER
    PPOSAT PPOSS PRELAT PRELS PRF PROAV PTKA PTKANT PTKNEG PTKVZ PTKZU PWAT PWAV PWS TRUNC VAFIN VAIMP VAINF VAPP
    VMFIN VMINF VMPP VVFIN VVIMP VVINF VVIZU VVPP XY _SP
"""
_TIGER = """
    ac adc ag ams app avc cc cd cj cm cp cvc da dep dh dm ep ju mnr mo ng nk nmc oa oa2 oc og op par pd pg ph pm pnc
    punct rc re rs sb sbp sp svp uc vo
"""
_UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SPACE SYM VERB X"

# Each maps a spelling to ours.
STTS = {tag: tag for tag in _STTS.split()} | {"PAV": "PROAV", "PIDAT": "PIAT", "$[": "$(", "$LRB": "$("}
TIGER = {spelling: label for label in _TIGER.split() for spelling in (label, label.upper())}
TIGER |= {"--": "punct", "root": "ROOT", "ROOT": "ROOT"}
UNIVERSAL = {tag: tag for tag in _UNIVERSAL.split()} | {"CONJ": "CCONJ"}
_ALSO_IN_UD = ("root", "punct", "cc", "dep")


def is_stts_and_tiger(tags: Mapping[str, int], labels: Mapping[str, int]) -> bool:
    """Judged by how often each occurs, so that a slip of the hand does not pass for another scheme."""
    telling = {label: count for label, count in labels.items() if label not in _ALSO_IN_UD}
    return _mostly(tags, STTS) and _mostly(telling, TIGER)


def _mostly(counts: Mapping[str, int], known: Mapping[str, str]) -> bool:
    return 2 * sum(count for name, count in counts.items() if name in known) > sum(counts.values())

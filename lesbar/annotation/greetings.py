"""How letters open and close."""

import re

_HELLO = ("Hallo", "Hi", "Hey", "Moin", "Servus", "Grüezi")
_GOODBYE = ("Tschüss", "Tschüs", "Tschau", "Ciao", "Ade")
ONE_WORD_GREETINGS = _HELLO + _GOODBYE

_DEAR = r"(?:lieb(?:st)?|(?:ge|ver)ehrt|wert|geschätzt)e(?:[rs]|[/*:_(]-?r\)?)?"
_OPENING = rf"{'|'.join(_HELLO)}|grü(?:ß|ss) (?:gott|dich)|guten (?:tag|morgen|abend)|(?:sehr |meine? )?{_DEAR}"
# A pattern for "Sehr geehrte Frau Dr. Berg", without the mark that follows it.
SALUTATION = rf"(?i:{_OPENING})(?:,? (?:[A-ZÄÖÜ][^\s,!]*|{_DEAR}|sehr|meine?|und|zusammen|v[ao]n|de[nr]?|[a-z]+\.))*"
# Its first word.
SALUTATION_OPENER = re.compile(rf"(?i:{'|'.join(_HELLO)}|grü(?:ß|ss)|guten|sehr|meine?|{_DEAR})$")

_CLOSING = rf"""
      (?:\w+,?\ ){{0,4}}(?i:gr[uü](?:ß|ss)(?:en?)?)(?:\ (?:aus|nach|von|vom|und)(?:\ [\w-]+){{1,4}})?
    | (?:\w+,?\ ){{0,4}}(?i:bis\ (?:bald|dann)|alles\ (?:gute|liebe)|hochachtung(?:svoll)?|{"|".join(_GOODBYE)})
    | (?i:mfg|lg|vg|herzlichst|es\ grü(?:ß|ss)t(?:\ sie|\ dich|\ euch)?(?:\ \w+lich)?)
"""
_SALUTATION_LINE, _CLOSING_LINE = re.compile(rf"{SALUTATION} ?[,!.]?"), re.compile(rf"(?:{_CLOSING})[,!.]?", re.VERBOSE)
_LONGEST_LINE = 120


def is_closing(line: str) -> bool:
    return len(line) < _LONGEST_LINE and bool(_CLOSING_LINE.fullmatch(line))


def is_greeting(line: str) -> bool:
    """Whether the line is a salutation or a closing. Its words must have single spaces between them."""
    return is_closing(line) or (len(line) < _LONGEST_LINE and bool(_SALUTATION_LINE.fullmatch(line)))

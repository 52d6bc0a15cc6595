"""Count the syllables of German words."""

import re

_NUCLEUS = re.compile(r"aa|ee|oo|ie|ei|ai|au|äu|eu|[aeiouyäöü\d]")


def count_syllables(form: str) -> int:
    """The syllables of one token; 0 if it has neither a letter nor a digit."""
    return len(_NUCLEUS.findall(form.lower().replace("qu", "kw"))) or int(any(map(str.isalnum, form)))

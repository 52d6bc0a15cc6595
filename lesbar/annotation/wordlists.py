"""The closed word lists that decide what a full stop or a line break means."""

from lesbar.lexicon.word_lists import read_list


def _words(heading: str) -> frozenset[str]:
    return frozenset(read_list("function_words")[heading])


def _abbreviations(heading: str) -> frozenset[str]:
    """In lower case, and without spaces and the last stop: "z.b"."""
    return frozenset(entry.lower().replace(" ", "").rstrip(".") for entry in read_list("abbreviations")[heading])


TRAILING_ABBREVIATIONS = _abbreviations("leading or trailing")
LEADING_ABBREVIATIONS = _abbreviations("leading") | TRAILING_ABBREVIATIONS
CLOSING_ABBREVIATIONS = _abbreviations("closing")
AMBIGUOUS_ABBREVIATIONS = _abbreviations("also words")
ABBREVIATIONS = LEADING_ABBREVIATIONS | CLOSING_ABBREVIATIONS | AMBIGUOUS_ABBREVIATIONS

UNITS = _words("units")
WEEKDAYS = _words("weekdays")
MONTHS = _words("months")
DETERMINER_FORMS = _words("determiners")
PREPOSITIONS = _words("prepositions")
COORDINATORS = _words("coordinators")
SUBORDINATORS = _words("subordinators")
POSSIBLE_SUBORDINATORS = _words("possible subordinators")
ADDITIONS = _words("additions")
SUBJECT_PRONOUNS = _words("subject pronouns")
RELATIVES = _words("relative pronouns")
AUXILIARY_FORMS = _words("auxiliaries")
POLITE_FORMS = _words("polite forms")
SELDOM_VERBS = DETERMINER_FORMS | _words("seldom verbs")
BEFORE_DATES = (DETERMINER_FORMS | PREPOSITIONS) - {"um", "auf", "in", "mit"} | _words("before dates")
LINKING_WORDS = DETERMINER_FORMS | _words("linking words")
# "Ihrer" and "Ihres" mostly follow a noun.
OPENERS = POLITE_FORMS.union(map(str.capitalize, LINKING_WORDS | _words("openers"))) - {",", "Ihrer", "Ihres"}

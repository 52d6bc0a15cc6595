"""The closed word lists that decide what a full stop or a line break means."""

from lesbar.lexicon.word_lists import read_list


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _abbreviations(heading: str) -> frozenset[str]:
    """In lower case, and without spaces and the last stop: "z.b"."""
    return frozenset(entry.lower().replace(" ", "").rstrip(".") for entry in read_list("abbreviations")[heading])


TRAILING_ABBREVIATIONS = _abbreviations("leading or trailing")
LEADING_ABBREVIATIONS = _abbreviations("leading") | TRAILING_ABBREVIATIONS
CLOSING_ABBREVIATIONS = _abbreviations("closing")
AMBIGUOUS_ABBREVIATIONS = _abbreviations("also words")
ABBREVIATIONS = LEADING_ABBREVIATIONS | CLOSING_ABBREVIATIONS | AMBIGUOUS_ABBREVIATIONS
UNITS = _words("c cm dm g h ha hl kg km kw kwh l m mg ml mm qm t")

WEEKDAYS = _words("Mo Di Mi Do Fr Sa So")
MONTHS = _words("""
    Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember
    Jan Feb Febr Apr Aug Sep Sept Okt Nov Dez Jahrhundert Jahrhunderts Jahrtausend Jahrtausends Jh
""")


def _inflected(stems: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ("", "e", "em", "en", "er", "es"))


DETERMINER_FORMS = _words("der die das dem den des am im vom zum zur beim ans ins") | _inflected(
    "ein kein mein dein sein ihr unser euer dies jed jen welch"
)
PREPOSITIONS = _words("""
    ab an auf aus außer bei bis durch für gegen hinter in mit nach neben ohne per pro seit trotz um unter von vor wegen
    während zu zwischen über
""")
COORDINATORS = _words("aber denn doch oder sondern sowie und")
# Words that send the finite verb to the end, and are no prepositions as well.
SUBORDINATORS = _words("bevor dass daß falls indem nachdem ob obwohl sobald sodass sofern solange soweit weil wenn")
SUBJECT_PRONOUNS = _words("ich du er sie es wir ihr man")
RELATIVES = _words("der die das dem den deren dessen denen welche welcher welches wer was wo")
# Finite forms that expect an infinitive or a participle.
AUXILIARY_FORMS = _words("""
    bin bist ist sind seid war warst waren sei wäre wären habe hast hat haben habt hatte hatten hätte hätten werde wirst
    wird werden werdet wurde wurden würde würden worden kann kannst können könnt konnte konnten könnte könnten muss
    musst müssen müsst musste mussten müsste darf darfst dürfen durfte durften dürfte soll sollst sollen sollte sollten
    will willst wollen wollt wollte wollten mag möchte möchtest möchten lässt lassen ließ ließen
""")
# Words that are far more often something else than the verb that they spell.
NEVER_VERBS = DETERMINER_FORMS | _words(
    "acht bitte erneut heute mal sieben wegen statt trotz ehe lange leise allen anderen andere"
)
BEFORE_DATES = (DETERMINER_FORMS | PREPOSITIONS) - {"um", "auf", "in", "mit"} | _words("""
    und oder , : - – montag dienstag mittwoch donnerstag freitag samstag sonntag .
""")
# Words that no sentence ends with.
LINKING_WORDS = DETERMINER_FORMS | _words("""
    aber als bei bis bzw dass denn durch für gegen in ob oder ohne sondern sowie trotz und von während wegen weil wenn
    wie zwischen ,
""")
# Capitals on these are polite forms, and say nothing about a sentence's start.
POLITE_FORMS = _words("Sie Ihnen Du Dir Dich Euch") | _inflected("Ihr Dein")
# Words that have a capital only at the start of a sentence. "Ihrer" and "Ihres" mostly follow a noun.
OPENERS = (POLITE_FORMS - {"Ihrer", "Ihres"}) | frozenset(
    word.capitalize()
    for word in (LINKING_WORDS - {",", "ihrer", "ihres"})
    | _inflected("all ander beid einig manch mehrer solch viel wenig weiter")
    | _words("""
        ab allerdings also an anfangs anschließend anstatt auch auf aufgrund aus außer außerdem bald bereits besonders
        bevor bisher bitte da dabei dadurch dafür dagegen daher damals damit danach daneben dann daran darauf
        daraufhin daraus darin darum darunter darüber davon davor dazu dazwischen demnach dennoch deren deshalb dessen
        deswegen doch dort drei ebenfalls ebenso eigentlich entsprechend er erst erstmals es etwa falls ferner früher
        gelegentlich gemäß gerade gern gerne gestern gibt gleichzeitig haben hat heute hier hierbei hierdurch hierfür
        hiermit hierzu hinter hinzu häufig ich ihm ihn immer indem infolge innerhalb insbesondere insgesamt inzwischen
        ist ja je jedoch jetzt jeweils kann kaum können laut lediglich leider man manchmal meist meistens mindestens
        mit mittlerweile muss nach nachdem natürlich neben nein nicht nichts nie niemand noch normalerweise nun nur
        obwohl oft schließlich schon sehr seit seitdem seither selbst sind so sobald sofern sogar somit sonst soweit
        sowohl später statt stattdessen sämtliche tatsächlich teilweise trotzdem um unter ursprünglich vielleicht
        vielmehr vor vorher wann war warum was wer wir wird wo wurde zahlreiche zu zudem zuerst zugleich zuletzt
        zunächst zusammen zusätzlich zuvor zwar zwei über
    """)
)

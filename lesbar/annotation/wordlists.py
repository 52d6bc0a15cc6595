"""The closed word lists that decide what a full stop or a line break means."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Abbreviations that announce something, and so do not end a sentence. In lower case, like the next two lists.
LEADING_ABBREVIATIONS = _words("""
    abb abk abs abschn abt abzgl ahd allg amerik amtl anh anl anm arab aufl ausg az bd bde bearb begr bes betr bez bsp
    bspw bzgl bzw ca chin dipl dipl.-ing dipl.-kfm dr dt ehem eigtl einschl engl entspr ev evtl exkl fa fam fr franz
    frl frz geb gebr gef gegr gem gesch gest ggf ggfs ggü griech habil hg hl hr hrn hrsg incl ing inkl insb insbes
    insg ital jap jur kap kath kfm lat lfd lit lt med mhd mind mr mrs ms mtl nr nrn österr phil pkt pl poln prof rd
    rer rn röm russ sog st stellv tägl tel türk urspr verh vgl vllt vs wg wiss ziff zit zw zzgl zzt
    z.b z.bsp d.h u.a v.a z.t i.d.r u.u i.v.m i.s.d i.s.v o.g i.a i.v p.s
""")
# Those of them that can also follow what they refer to: "30 Euro mtl."
TRAILING_ABBREVIATIONS = _words("abs aufl ausg bd bde inkl incl kath ev mtl nr pkt tägl u.a verh")
# Abbreviations that may also be the last word of a sentence.
CLOSING_ABBREVIATIONS = _words("""
    al apr aug bhf chr cie co corp dez dgl ebd einw etc feb febr ff hbf inc jh jhd jhdt jr jul jun ltd mär mia mill mio
    mrd mrz mwst nov okt sek sen sep sept std str tsd usf ust usw uvm
""")
# Abbreviations that are words as well: "Art. 5", but "eine neue Art."
AMBIGUOUS_ABBREVIATIONS = _words("alt art di do jan max mi min mo nat sa so tab vol")
ABBREVIATIONS = LEADING_ABBREVIATIONS | CLOSING_ABBREVIATIONS | AMBIGUOUS_ABBREVIATIONS
UNITS = _words("c cm dm g h ha hl kg km kw kwh l m mg ml mm qm t")

WEEKDAYS = _words("Mo Di Mi Do Fr Sa So")
MONTHS = _words("""
    Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember
    Jan Feb Febr Apr Aug Sep Sept Okt Nov Dez Jahrhundert Jahrhunderts Jahrtausend Jahrtausends Jh
""")


def _inflected(stems: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ("", "e", "em", "en", "er", "es"))


DETERMINERS = _words("der die das dem den des am im vom zum zur beim ans ins") | _inflected(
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
AUXILIARIES = _words("""
    bin bist ist sind seid war warst waren sei wäre wären habe hast hat haben habt hatte hatten hätte hätten werde wirst
    wird werden werdet wurde wurden würde würden worden kann kannst können könnt konnte konnten könnte könnten muss
    musst müssen müsst musste mussten müsste darf darfst dürfen durfte durften dürfte soll sollst sollen sollte sollten
    will willst wollen wollt wollte wollten mag möchte möchtest möchten lässt lassen ließ ließen
""")
# Words that are far more often something else than the verb that they spell.
NEVER_VERBS = DETERMINERS | _words(
    "acht bitte erneut heute mal sieben wegen statt trotz ehe lange leise allen anderen andere"
)
BEFORE_DATES = (DETERMINERS | PREPOSITIONS) - {"um", "auf", "in", "mit"} | _words("""
    und oder , : - – montag dienstag mittwoch donnerstag freitag samstag sonntag .
""")
# Words that no sentence ends with.
LINKING_WORDS = DETERMINERS | _words("""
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

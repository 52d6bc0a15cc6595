from scripts import examples
from scripts.examples import Example


def test_every_rule_finds_and_ignores_what_its_examples_say():
    failed = examples.failures(examples.read())
    assert not failed, examples.describe(failed)


def test_a_false_example_fails():
    false = [
        Example("lesbar.german.verbs", "passives", "Der Antrag wird geprüft."),
        Example("lesbar.german.verbs", "passives", "Er [wird] [Arzt]."),
        Example("lesbar.german.word_classes", "is_verb", "[Er] schläft."),
        Example("lesbar.annotation.sentences", "", "Er schläft. Sie liest."),
        Example("lesbar.annotation.sentences", "", "Er [schläft.] // Sie liest."),
        Example("lesbar.annotation.corrections", "", "Er [schläft VVFIN lesen]."),
        Example("lesbar.german.sentence_shapes", "shapes", "{main}Weil es regnet."),
        Example("lesbar.german.patterns", "find", "auf Antrag ⇒ Wir zahlen auf Antrag."),
        Example("lesbar.german.prose", "rejoined", "Wir zahlen. Weil es geht. → Wir zahlen ."),
    ]
    true = [Example("lesbar.annotation.corrections", "", "[Gib VVIMP geben] mir [Nr.] 3. // Sie [liest Person=3].")]
    assert list(examples.failures(false + true)) == false

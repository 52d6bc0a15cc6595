import lesbar


def test_dividing_a_compound_starts_the_count_again():
    texts = ["Die Krankenversicherung zahlt.", "Die Kranken-Versicherung zahlt.", "Kranken·kasse", "Der Hund bellt."]
    assert lesbar.featurize(texts, "character.past_eighth", jobs=1).iloc[:, 0].tolist() == [11, 4, 0, 0]

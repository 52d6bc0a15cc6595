from lesbar.german.verb_classes import takes_sein


def test_a_particle_keeps_the_auxiliary_and_a_prefix_need_not():
    assert all(map(takes_sein, ["kommen", "zurückkommen", "hinunterstolpern", "verreisen"]))
    assert not any(map(takes_sein, ["bekommen", "verfolgen", "überfallen", "öffnen", "erfahren"]))

"""The shape of the dependency tree, without its punctuation."""

from lesbar.annotation.arcs import depth
from lesbar.features.aggregators import maximum, mean, rate
from lesbar.features.declare import Family
from lesbar.german import trees
from lesbar.german.units import sentences, words

family = Family("tree", "The shape of the dependency tree.", "Vladika et al. 2022", needs=["syntax"])

family.add(
    "height",
    "Levels of the dependency tree, from the root to its deepest word; mean over sentences.",
    mean(trees.tree_heights),
    log=True,
)
family.add("height_max", "Levels of the highest dependency tree.", maximum(trees.tree_heights), log=True)
family.add("depth_mean", "Mean number of arcs from a word to its root.", mean(words.valued(depth)), log=True)
family.add("leaves", "Words that govern no other word, per sentence.", rate(trees.leaves, sentences), log=True)
family.add("subtrees", "Words that govern another word, per sentence.", rate(trees.branches, sentences), log=True)
family.add(
    "leaf_distance",
    "Summed number of arcs on the path from each leaf to the next leaf of its sentence, per sentence.",
    rate(trees.leaf_distances, sentences),
    log=True,
)
family.add("branching", "Dependent words per word that governs any.", rate(trees.dependents, trees.branches))

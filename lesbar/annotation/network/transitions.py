"""spaCy's two transition systems, the parser and the entity recogniser, stepping through all sentences at once."""

from collections import deque

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.choices import Floats, choose
from lesbar.annotation.network.export import Weights


def _moves(weights: Weights, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The kind and the label of each move."""
    kinds, _, labels = np.array([move.partition("-") for move in weights.meta[f"{name}.moves"]]).T
    return kinds, labels


def _penalties(allowed: list[np.ndarray]) -> Floats:
    """Per situation, what to add to the scores of the moves."""
    return np.where(allowed, 0, -np.inf).astype(np.float32)


class _Scorer:
    """Chooses the moves of many states from their context tokens. `len(encoded)` stands for no token."""

    def __init__(self, weights: Weights, name: str, encoded: Floats) -> None:
        reduced = weights.run(f"{name}.reduce", rows=encoded)
        self.inputs = np.zeros((len(reduced) + 1, reduced.shape[1] + 1), np.float32)
        self.inputs[:-1, :-1], self.inputs[-1, -1] = reduced, 1
        self.weights, self.graph = weights, f"{name}.moves"
        self.close = np.zeros(len(encoded), bool)  # where a call was close

    def best(self, context: list[Indices], penalties: Floats) -> Indices:
        inputs = self.inputs.take(np.array(context).T, axis=0).reshape(len(penalties), -1)
        moves, close = choose(self.weights.run(self.graph, context=inputs, penalties=penalties))
        self.close[context[0][close]] = True
        return moves


def parse(weights: Weights, encoded: Floats, lengths: Indices) -> tuple[Indices, Indices, Mask]:
    """By the arc-eager system, which may not start a new sentence.

    Per token: the distance to its head, the move that attached it, and whether a call was close.
    """
    scorer = _Scorer(weights, "parser", encoded)
    shift, reduce, left, right = _moves(weights, "parser")[0] == np.array([*"SDLR"])[:, None]
    penalties = _penalties([left | right | (shift & s) | (reduce & r) for r in (False, True) for s in (False, True)])
    pushes, forced_shift, forced_reduce = shift | right, shift.argmax(), reduce.argmax()

    # Stacks and buffers are linked lists through the tokens, so a state is just its two tops.
    none = len(encoded)
    below, head, last_left, last_right, right_before = np.full((5, none + 1), none)
    after = np.minimum(np.arange(1, none + 2), none)
    after[np.cumsum(lengths) - 1] = none
    shiftable, arc = np.ones(none + 1, bool), np.zeros(none + 1, np.intp)
    stack, buffer = np.full(len(lengths), none), np.cumsum(lengths) - lengths

    while len(stack):
        move = np.where(stack == none, forced_shift, forced_reduce)
        free = np.flatnonzero((stack != none) & (buffer != none))
        if len(free):
            s0, b0 = stack[free], buffer[free]
            s1, b1 = below[s0], after[b0]
            situation = ((b1 != none) & shiftable[b0]) + 2 * (s1 != none)
            context = [b0, b1, s0, s1, below[s1], last_left[b0], last_left[s0], last_right[s0]]
            move[free] = scorer.best(context, penalties[situation])

        if len(states := left[move].nonzero()[0]):
            child, parent = stack[states], buffer[states]
            last_right[head[child]] = right_before[child]  # the new head replaces an earlier one
            head[child], arc[child], last_left[parent], shiftable[parent] = parent, move[states], child, True
            stack[states] = below[child]
        if len(states := right[move].nonzero()[0]):
            child, parent = buffer[states], stack[states]
            head[child], arc[child], right_before[child] = parent, move[states], last_right[parent]
            last_right[parent] = child
        if len(states := pushes[move].nonzero()[0]):
            pushed = buffer[states]
            below[pushed], stack[states], buffer[states] = stack[states], pushed, after[pushed]
        if len(states := reduce[move].nonzero()[0]):
            popped = stack[states]
            stack[states] = below[popped]
            headless = (head[popped] == none) & (below[popped] != none)  # these go back to the buffer
            states, popped = states[headless], popped[headless]
            after[popped], buffer[states], shiftable[popped] = buffer[states], popped, False
            unfinished = (stack != none) | (buffer != none)
            stack, buffer = stack[unfinished], buffer[unfinished]

    return np.where(head == none, 0, head - np.arange(none + 1))[:-1], arc[:-1], scorer.close


def dependencies(weights: Weights, distance: Indices, arc: Indices) -> tuple[Indices, Labels]:
    """Heads and labels from what `parse` gives."""
    labels = Labels.of([*_moves(weights, "parser")[1].tolist(), "ROOT"])[np.where(distance == 0, -1, arc)]
    return _deprojectivize(np.arange(len(distance)) + distance, labels.compact())


def _deprojectivize(head: Indices, labels: Labels) -> tuple[Indices, Labels]:
    """A label "mo||oc" says that the true head is the nearest "oc" below the present one."""
    lifted = np.flatnonzero(labels.search(r"\|\|")).tolist()
    by_head = np.argsort(head, kind="stable")
    bounds = np.searchsorted(head[by_head], np.arange(len(head) + 1))
    plain = labels.transform(lambda label: label.partition("||")[0])

    def true_head(token: int) -> int:
        wanted, queue = labels.at(token).partition("||")[2], deque([head[token]])
        while queue:
            parent = queue.popleft()
            for child in by_head[bounds[parent] : bounds[parent + 1]].tolist():
                if child not in (token, parent) and head[child] == parent:
                    if (plain if child < token else labels).at(child) == wanted:
                        return child
                    queue.append(child)
        return head[token]

    for token in lifted:
        head[token] = true_head(token)
    return head, plain


def recognise_entities(weights: Weights, encoded: Floats, lengths: Indices) -> tuple[Indices, Mask]:
    """Each token's move in the BILUO system (Begin, In, Last, Unit, Out), and whether the call was close."""
    scorer, (kinds, labels) = _Scorer(weights, "ner", encoded), _moves(weights, "ner")
    begin, inside, last, unit, out = (kinds == kind for kind in "BILUO")
    # A situation is whether the sentence goes on after this token, and the previous move.
    stays_open = begin | inside
    closing = stays_open[:, None] & (labels == labels[:, None])
    opening = ~stays_open[:, None] & ((labels != "") | out)
    at_end = (closing & last) | (opening & (unit | out))
    penalties = _penalties([at_end, at_end | (closing & inside) | (opening & begin)])

    none = len(encoded)
    moves = np.empty(none, np.intp)
    ends = np.cumsum(lengths)
    token, previous, first = ends - lengths, np.full(len(lengths), out.argmax()), np.full(len(lengths), none)
    while len(token):
        goes_on = token + 1 < ends
        context = [token, first, np.where(first == none, none, token - 1)]
        moves[token] = move = scorer.best(context, penalties[goes_on.view(np.int8), previous])
        first = np.where(stays_open[move], np.minimum(first, token), none)
        token, previous, first, ends = token[goes_on] + 1, move[goes_on], first[goes_on], ends[goes_on]
    return moves, scorer.close


def entity_labels(weights: Weights, moves: Indices) -> Labels:
    """IOB labels."""
    names = [{"U": "B", "L": "I"}.get(move[0], move[0]) + move[1:] for move in weights.meta["ner.moves"]]
    return Labels(moves, names)

"""spaCy's two transition systems, the parser and the entity recogniser, stepping through all sentences at once."""

from collections import deque

import numpy as np

from lesbar.annotation.arrays import Indices, Labels
from lesbar.annotation.network.algebra import Floats, product
from lesbar.annotation.network.export import Weights


class _Scorer:
    """Scores the moves of many states from their context tokens. `len(encoded)` stands for no token."""

    def __init__(self, weights: Weights, name: str, encoded: Floats) -> None:
        reduced = product(encoded, weights.arrays[f"{name}.reduce"])
        self.inputs = np.zeros((len(reduced) + 1, reduced.shape[1] + 1), np.float32)
        self.inputs[:-1, :-1], self.inputs[-1, -1] = reduced, 1
        self.hidden, self.hidden_bias = weights.arrays[f"{name}.hidden"], weights.arrays[f"{name}.hidden_bias"]
        self.output = weights.arrays[f"{name}.output"]
        moves = [move.partition("-") for move in weights.meta[f"{name}.moves"]]
        self.kinds = np.array([kind for kind, _, _ in moves])
        self.labels = np.array([label for _, _, label in moves])

    def penalties(self, allowed: list[np.ndarray]) -> Floats:
        """Per situation, what to add to the output: the bias of the allowed moves."""
        return np.where(allowed, self.output[-1], -np.inf).astype(np.float32)

    def best(self, context: list[Indices], penalties: Floats) -> Indices:
        inputs = self.inputs.take(np.array(context).T, axis=0).reshape(len(penalties), -1)
        pieces = product(inputs, self.hidden).reshape(-1, *self.hidden_bias.shape)
        pieces += self.hidden_bias
        hidden = pieces[:, 0]
        for piece in range(1, pieces.shape[1]):
            hidden = np.maximum(hidden, pieces[:, piece])
        return (product(hidden, self.output[:-1]) + penalties).argmax(axis=1)


def parse(weights: Weights, encoded: Floats, lengths: Indices) -> tuple[Indices, Labels]:
    """Heads and labels by the arc-eager system, which may not start a new sentence."""
    scorer = _Scorer(weights, "parser", encoded)
    shift, reduce, left, right = (scorer.kinds == kind for kind in "SDLR")
    penalties = scorer.penalties(
        [left | right | (shift & s) | (reduce & r) for r in (False, True) for s in (False, True)]
    )
    forced_shift, forced_reduce = shift.argmax(), reduce.argmax()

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
        if len(states := (shift | right)[move].nonzero()[0]):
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

    is_root = head[:-1] == none
    labels = Labels.of([*scorer.labels.tolist(), "ROOT"])[np.where(is_root, -1, arc[:-1])]
    return _deprojectivize(np.where(is_root, np.arange(none), head[:-1]), labels)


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


def recognise_entities(weights: Weights, encoded: Floats, lengths: Indices) -> Labels:
    """IOB labels by the BILUO system: Begin, In, Last, Unit, Out."""
    scorer = _Scorer(weights, "ner", encoded)
    begin, inside, last, unit, out = (scorer.kinds == kind for kind in "BILUO")
    # A situation is the previous move, and whether the sentence goes on after this token.
    stays_open = begin | inside
    allowed = [
        (scorer.labels == label) & (last | (inside & goes_on))
        if is_open
        else out | ((scorer.labels != "") & (unit | (begin & goes_on)))
        for is_open, label in zip(stays_open, scorer.labels, strict=True)
        for goes_on in (False, True)
    ]
    penalties = scorer.penalties(allowed)

    none = len(encoded)
    moves = np.empty(none, np.intp)
    ends = np.cumsum(lengths)
    token, previous, first = ends - lengths, np.full(len(lengths), out.argmax()), np.full(len(lengths), none)
    while len(token):
        goes_on = token + 1 < ends
        context = [token, first, np.where(first == none, none, token - 1)]
        moves[token] = move = scorer.best(context, penalties[2 * previous + goes_on])
        first = np.where(stays_open[move], np.minimum(first, token), none)
        token, previous, first, ends = token[goes_on] + 1, move[goes_on], first[goes_on], ends[goes_on]

    prefixes = np.where(begin | unit, "B-", np.where(out, "O", "I-"))
    return Labels.of(np.char.add(prefixes, scorer.labels).tolist())[moves]

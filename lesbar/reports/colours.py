"""The colours that pages and figures share."""

import numpy as np

INK = "#1d2430"
MUTED = "#5d6675"
RULE = "#d9dde3"
ACCENT = "#24609f"
WARM = "#b5402f"
UNDEFINED = "#c4c8cd"
DARK = 0.675  # a stronger correlation has a fill that needs white text

# Blue to red, which stays apart under the common kinds of colour blindness.
_STOPS = np.array(
    [(22, 66, 125), (72, 138, 192), (176, 208, 230), (252, 252, 250), (246, 194, 164), (213, 98, 72), (135, 24, 34)]
)
_STEPS = np.linspace(-1, 1, 41)
DIVERGING = [
    "#{:02x}{:02x}{:02x}".format(*(round(np.interp(step, np.linspace(-1, 1, len(_STOPS)), part)) for part in _STOPS.T))
    for step in _STEPS
]


def fill(correlation: float) -> str:
    return UNDEFINED if np.isnan(correlation) else DIVERGING[round((correlation + 1) / 2 * (len(DIVERGING) - 1))]


def shade(shift: np.ndarray) -> np.ndarray:
    """A distance in standard deviations, on the scale of correlations."""
    return np.tanh(shift / 2)


def ink_on(correlation: float) -> str:
    """A text colour that is legible on `fill(correlation)`."""
    return "#ffffff" if abs(correlation) > DARK else INK

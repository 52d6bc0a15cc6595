"""Train the bundled `best` scorer: `python -m training.best`."""

import lesbar
from benchmarks.heldout import sentences
from lesbar.api.matrices import open_matrix
from lesbar.api.splitting import rated_rows
from lesbar.models import GPRegressor
from lesbar.models.files import BUNDLED, Model
from lesbar.models.guided import Overlength
from lesbar.models.neural.lengthened import LengthenedPredictor
from training.fast import CARD


def main() -> None:
    matrix = open_matrix(lesbar.featurize(sentences(), "best", unit="sentence"))
    rated, _ = rated_rows(matrix, "MOS")
    predictor = LengthenedPredictor(GPRegressor().learn(rated), Overlength.fit(rated))
    card = {"ratings": CARD["ratings"], "command": "python -m training.best"}
    Model("gp", predictor, matrix.recipe, "MOS", scale=(1, 7), card=card).save(BUNDLED["best"])
    print(f"Wrote {BUNDLED['best']}")


if __name__ == "__main__":
    main()

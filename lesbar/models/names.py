"""The names that users and model files may use, and the modules of this package that they stand for."""

# `--model` name -> module, class
REGRESSORS = {
    "gp": ("gp", "GPRegressor"),
    "gp-sebis": ("gp", "SebisGPRegressor"),
    "rf": ("trees", "ForestRegressor"),
    "xgboost": ("trees", "XGBoostRegressor"),
    "lightgbm": ("trees", "LightGBMRegressor"),
    "ridge": ("linear", "RidgeRegressor"),
    "lasso": ("linear", "LassoRegressor"),
    "pls": ("linear", "PLSRegressor"),
    "length": ("linear", "LengthRegressor"),
    "mlp": ("neural.mlp", "MLPRegressor"),
    "pairwise": ("neural.pairwise", "PairwiseRegressor"),
    "finetune": ("neural.finetune", "FinetuneRegressor"),
}

# The only classes that a model file can ask for -> module. Their names and fields are part of the file format.
STORED = {
    "Scaler": "scaling",
    "Projection": "scaling",
    "Block": "kernels",
    "Prior": "posterior",
    "Calibration": "calibration",
    "ExactPosterior": "posterior",
    "SparsePosterior": "posterior",
    "LinearPredictor": "predictors",
    "TreePredictor": "predictors",
    "AveragePredictor": "predictors",
    "GuidedPredictor": "guided",
    "Overlength": "guided",
    "FinetunedPredictor": "neural.finetune",
    "LengthenedPredictor": "neural.lengthened",
    "MLPPredictor": "neural.mlp",
    "PairwisePredictor": "neural.pairwise",
}

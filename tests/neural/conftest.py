from tests.neural_model import converted_model, installed_model, model_source  # noqa: F401

"""How an adaptive model's networks are kept among a `Model`'s named arrays."""

from collections.abc import Sequence

import numpy as np

from cogsuite.plugin import CogError, Floats, Model
from cogsuite_plugins.adaptive.adaptation import ROUNDS
from cogsuite_plugins.adaptive.network import Network

_LAYERS = "symbol_layer", "column_layer", "pair_layer", "verdict"


def parameters_of(rounds: Sequence[Sequence[Network]], lumping: Floats) -> dict[str, Floats]:
    """Stack each layer of a round's networks, under a name such as `pair_layer_0`."""
    return {"lumping": np.round(lumping, 4)} | {
        f"{name}_{number}": np.array([each.layers[place] for each in networks], float).round(4)
        for number, networks in enumerate(rounds)
        for place, name in enumerate(_LAYERS)
    }


def lumping_of(model: Model) -> Floats:
    """Return the coefficients by which the odds are shifted. A model need not have any."""
    return model.parameters.get("lumping", np.zeros(3))


def networks_of(model: Model) -> list[list[Network]]:
    """Return the networks of each round."""
    try:
        stacks = [[model.parameters[f"{name}_{n}"] for name in _LAYERS] for n in range(ROUNDS)]
    except KeyError as missing:
        raise CogError(f'the model "{model.name}" lacks {missing}. Learn it again.') from None
    return [
        [Network(*(layer.astype(np.float32) for layer in own)) for own in zip(*layers, strict=True)]
        for layers in stacks
    ]

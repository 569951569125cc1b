"""Importing this registers the ids, for Gymnasium's form `cubeline.envs:cubeline/Quixo-v0`."""

import gymnasium

from .api.registration import register

register(gymnasium)

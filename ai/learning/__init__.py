"""The learners, and the runs that train them. A learner is offered once it is listed here."""

from . import neural_spec, qtable, values
from .spec import LEARNERS

LEARNERS.update({spec.name: spec for spec in (qtable.SPEC, values.SPEC, neural_spec.SPEC)})

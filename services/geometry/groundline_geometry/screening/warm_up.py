"""Compile the geometry kernels, or load them from numba's cache, so that no request waits on that."""

import numpy as np
import shapely

from groundline_geometry.envelope.methods import envelope_of
from groundline_geometry.layout.solving import compile_solver
from groundline_geometry.lots.shapes import KINDS, Lots
from groundline_geometry.plans.placing import place
from groundline_geometry.zoning.overlap import Areas

_SHAPES = np.array([shapely.box(0, 0, 0.001, 0.001)])
_SIDES = ["IRIF"]


def run_study_kernels() -> None:
    lots = Lots.from_degrees(_SHAPES, _SIDES)
    envelope_of(lots.lot(0), 10)
    Areas([list(_SHAPES)]).shares(lots, _SHAPES)
    compile_solver(lots)


def run_plan_kernels() -> None:
    lots = Lots.from_degrees(_SHAPES, _SIDES)
    place(lots, np.zeros((1, len(KINDS))), 10, 10, np.ones(1, dtype=bool))

"""An exact solver for two-player games in which the last move decides.

>>> import lastmove
>>> answer = lastmove.solve("nim 3 4 5")
>>> answer.outcome, answer.value, answer.moves[0].text
('win', 2, 'take 2 from heap 1')

Bad input raises InputError, a ValueError. Running out of time or memory is no error: the result's
`stopped` says so, and whatever is filled in is exact.
"""

from . import _native
from ._contests import Export, Generated, Judgement, Losing, batch, export, generate, judge, losing
from ._errors import InputError, InputNote
from ._families import (
    Check,
    Counterexample,
    Counts,
    Guess,
    Pattern,
    Program,
    Refuted,
    check,
    count,
    guess,
)
from ._heap_games import (
    Period,
    Quotient,
    Repetition,
    Sequence,
    Survey,
    Verification,
    misere_sequence,
    period,
    quotient,
    sequence,
    survey,
    verify,
)
from ._positions import (
    Answer,
    Canonical,
    Game,
    Move,
    Outcome,
    canonical,
    forget,
    games,
    moves,
    solve,
)
from ._proofs import Automaton, Proof, prove
from ._rules import Option, Rules, move, split
from ._tables import Row, Table, table

__version__ = _native.version

__all__ = [
    "Answer",
    "Automaton",
    "Canonical",
    "Check",
    "Counterexample",
    "Counts",
    "Export",
    "Game",
    "Generated",
    "Guess",
    "InputError",
    "InputNote",
    "Judgement",
    "Losing",
    "Move",
    "Option",
    "Outcome",
    "Pattern",
    "Period",
    "Program",
    "Proof",
    "Quotient",
    "Refuted",
    "Repetition",
    "Row",
    "Rules",
    "Sequence",
    "Survey",
    "Table",
    "Verification",
    "batch",
    "canonical",
    "check",
    "count",
    "export",
    "forget",
    "games",
    "generate",
    "guess",
    "judge",
    "losing",
    "misere_sequence",
    "move",
    "moves",
    "period",
    "prove",
    "quotient",
    "sequence",
    "solve",
    "split",
    "survey",
    "table",
    "verify",
]

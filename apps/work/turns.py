"""Whose turn it is: which stage a free worker takes next."""

from collections.abc import Callable, Sequence

from apps.work import locks, queue
from apps.work.batches import run_batch
from apps.work.stage import Stage

PATIENCE_SECONDS = 60
"""How long an item lets earlier stages go first, so that a steady inflow cannot starve it."""
HURRIED_PATIENCE_SECONDS = 2
"""The same for a periodic stage while an import waits. Analysts' corrections never let that one drain."""


def take_turn(
    stages: Sequence[Stage],
    inflow_ends: bool = False,
    on_full: Callable[[], None] | None = None,
    raising: bool = False,
) -> bool:
    """Run one batch of the first of the stages that is due. False if none is."""
    waits = queue.waits()
    with_work = [stage for stage in stages if stage.name in waits]
    if not inflow_ends:
        # Pipeline order alone would let a busy early stage keep a later one waiting for ever.
        with_work.sort(key=lambda stage: waits[stage.name] < 2 * PATIENCE_SECONDS + stage.pause_seconds)
    is_hurried = inflow_ends or (bool(with_work) and locks.is_held(locks.HURRY))
    for stage in with_work:
        waited = waits[stage.name]
        if waited < stage.pause_seconds and not is_hurried:
            continue
        ahead = [other for other in queue.stages() if other.name in stage.after and other.name in waits]
        patience = max(
            (
                HURRIED_PATIENCE_SECONDS if is_hurried and other.pause_seconds else PATIENCE_SECONDS
                for other in ahead
            ),
            default=0,
        )
        if ahead and (inflow_ends or waited < patience):
            continue
        if run_batch(stage, patience, on_full, raising):
            return True
    return False

"""The stages that every article goes through, in order."""

from apps.work.stage import Stage

STAGES: tuple[Stage, ...] = ()

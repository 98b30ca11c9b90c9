"""The desk's doubts as questions, and their order."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """Whether two sides are one story. They are two stories, or a part of one story and its rest."""

    article: int
    other: int
    """With `article`, the report that stands for each side."""
    stories: list[int]
    part: list[int]
    """The articles of the first side, if both are of one story."""
    sizes: list[int]
    probability: float
    """That the answer is yes."""
    features: list[float]

    @property
    def gain(self) -> float:
        """The B-cubed error, in articles, that the answer is expected to mend.

        Sides of a and b articles that are wrongly apart cost 2ab / (a + b) of recall, and wrongly
        together as much of precision.
        """
        one, other = self.sizes
        wrong = 1 - self.probability if self.part else self.probability
        return wrong * 2 * one * other / (one + other)


def best_independent(questions: Iterable[Question], count: int, busy: Collection[int] = ()) -> list[Question]:
    """The most useful questions that share no story, so that no answer outdates the next question."""
    taken, chosen = set(busy), []
    for question in sorted(questions, key=lambda question: -question.gain):
        if len(chosen) < count and taken.isdisjoint(question.stories):
            chosen.append(question)
            taken.update(question.stories)
    return chosen

"""Syntax as (source, relation, target) triples, after Kazennikov and Trifonov.

The paper takes two things from a dependency tree: its top levels, and its groups of linked words.
Relations of the top levels are those of a predicate (`subject`, `object`, `oblique`); all others are
named `group`. A language without a parser gets the same relations from patterns of parts of speech.
"""

from collections.abc import Sequence

Relation = tuple[str, str, str]

NOMINAL = frozenset({"NOUN", "PROPN"})
IN_GROUP = NOMINAL | {"ADJ", "NUM"}
_PREDICATE_ROLES = {"nsubj": "subject", "obj": "object", "iobj": "object", "obl": "oblique"}
_GROUP_ROLES = frozenset({"amod", "nmod", "appos", "flat", "compound", "nummod", "acl", "xcomp"})


def from_tree(terms: Sequence[str], heads: Sequence[int], labels: Sequence[str]) -> list[Relation]:
    """From Universal Dependencies: each word's head as a position, -1 for the root, and its label."""
    relations = []
    for term, head, label in zip(terms, heads, labels, strict=True):
        role = label.partition(":")[0]
        if head < 0 or not term or not terms[head]:
            continue
        if role in _PREDICATE_ROLES and heads[head] < 0:
            relations.append((terms[head], _PREDICATE_ROLES[role], term))
        elif role in _PREDICATE_ROLES or role in _GROUP_ROLES:
            relations.append((terms[head], "group", term))
    return relations


def from_tags(terms: Sequence[str], tags: Sequence[str]) -> list[Relation]:
    """Subject-verb-object order: a verb takes the nouns before and after it, and neighbours form groups."""
    relations: list[Relation] = []
    noun = verb = ""
    role = "object"
    for position, (term, tag) in enumerate(zip(terms, tags, strict=True)):
        if position and tag in IN_GROUP and tags[position - 1] in IN_GROUP:
            relations.append((term, "group", terms[position - 1]))
        if tag == "VERB":
            if noun:
                relations.append((term, "subject", noun))
            verb, role = term, "object"
        elif tag == "ADP":
            role = "oblique"
        elif tag in NOMINAL and verb:
            relations.append((verb, role, term))
        elif tag in NOMINAL:
            noun = term
    return relations

"""Undoes English inflection by spelling alone. The caller decides which of the guesses are words."""

_VOWELS = "aeiou"


def s_stems(word: str) -> list[str]:
    """What the word could be the -s form of: cats, boxes, flies, wolves, quizzes."""
    if len(word) < 3 or not word.endswith("s") or word.endswith("ss"):
        return []
    stems = [word[:-1]]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        stems.append(word[:-2])
    if word.endswith(("sses", "zzes")):
        stems.append(word[:-3])
    if word.endswith("ies"):
        stems += [word[:-3] + "y", word[:-2]]
    if word.endswith("ves"):
        stems += [word[:-3] + "f", word[:-3] + "fe"]
    return [stem for stem in stems if len(stem) > 1]


def suffix_stems(word: str, suffix: str) -> list[str]:
    """What could have taken a suffix that starts with a vowel, likeliest first: hoped, hopped, tried."""
    root = word.removesuffix(suffix)
    if root == word or not root:
        return []
    stems = [root + "e", root]
    if len(root) > 2 and root[-1] not in _VOWELS and (root[-1] == root[-2] or root.endswith("ick")):
        stems = [root, root[:-1], root + "e"]
    if root.endswith("i"):
        stems.insert(1, root[:-1] + "y")
    if root.endswith("y") and suffix == "ing":
        stems.append(root[:-1] + "ie")
    return [stem for stem in stems if len(stem) > 1]


def inflection_stems(word: str) -> list[str]:
    """What the word could be the -s, -ed or -ing form of."""
    return [*s_stems(word), *suffix_stems(word, "ed"), *suffix_stems(word, "ing")]

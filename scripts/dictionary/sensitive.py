"""Finds the words of violence, illness and prejudice, which the bot accepts but never brings up by itself."""

import re
from collections.abc import Mapping

from games.words.stems import inflection_stems
from scripts.dictionary.curated import listed
from scripts.dictionary.senses import Reading

_KINDS = frozenset(
    """
    disease ill_health pathology mental_illness mental_disorder tumor symptom disability injury
    killing homicide suicide violence torture genocide terrorism terrorist killer sick_person corpse
    weapon ammunition explosive_device instrument_of_torture instrument_of_execution
    prejudice bigot discrimination slave slavery abortion drug_of_abuse drug_addiction addict
    """.split()  # noqa: SIM905
)
_GRIM = re.compile(
    r"\b(kill(s|ed|ing)?|murder\w*|death|dead (person|body|bodies)|corpse|tortur\w+|slaves?|slavery|suicide"
    r"|diseases?|illness|cancer\w*|tumou?rs?|insan\w+|mental(ly)? (ill|disorder|deficien\w+)|inflammation"
    r"|terroris\w+|racis\w+|prejudiced|sexual(ly)?|bombs?|firearms?|funerals?|feces|excrement|vomit\w*)\b"
)


def sensitive_words(words: Mapping[str, int], readings: Mapping[str, Reading]) -> set[str]:
    """Goes by the meaning that the bot would give, and by the project's lists, whose inflections follow."""

    def is_on(word: str, stems: set[str]) -> bool:
        return word in stems or any(stem in stems for stem in inflection_stems(word))

    grim, harmless = listed("sensitive"), listed("harmless")
    found = {
        word for word, reading in readings.items() if reading.kinds & _KINDS or _GRIM.search(reading.gloss)
    }
    found |= {word for word in words if is_on(word, grim)}
    return {word for word in found if word in grim or not is_on(word, harmless)}

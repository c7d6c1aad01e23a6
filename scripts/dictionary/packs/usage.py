"""How often people write each form, by wordfreq, which does not tell upper case from lower."""

from collections.abc import Iterable

from wordfreq import get_frequency_dict

_ENGLISH_SHARE = 0.01  # About this much of any language's text is quoted English.


class Usage:
    def __init__(self, code: str) -> None:
        english = get_frequency_dict("en")
        self.shares = {
            form: max(share - _ENGLISH_SHARE * english.get(form, 0), share / 1000)
            for form, share in get_frequency_dict(code).items()
        }

    def __call__(self, form: str) -> float:
        """The form's share of all running words."""
        return self.shares.get(form.casefold(), 0)

    def most(self, forms: Iterable[str]) -> float:
        return max(map(self, forms), default=0)

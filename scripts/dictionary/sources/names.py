"""Reads the names of people and places that Faker has for a country."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec

# Each is a provider and one of its lists.
BEST_KNOWN = ("person.first_names", "address.cities", "address.countries")
SURNAMES = ("person.last_names",)


def read_names(locales: Iterable[str], lists: Iterable[str]) -> set[str]:
    """In lower case. A name of several words is left out."""
    names: set[str] = set()
    for locale in locales:
        for provider, _, attribute in (name.partition(".") for name in lists):
            if find_spec(module := f"faker.providers.{provider}.{locale}"):
                names.update(getattr(import_module(module).Provider, attribute, ()))
    return {name.lower() for name in names if name.isalpha()}

"""Reads the names of people and places that Faker and Mimesis have for a country."""

import json
from collections.abc import Iterable
from importlib import import_module
from importlib.resources import files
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


def read_more_names(locales: Iterable[str]) -> set[str]:
    """Mimesis's first names and cities, as `read_names` gives them."""
    names: set[str] = set()
    for folder in (files("mimesis") / "datasets" / locale for locale in locales):
        names.update(*json.loads((folder / "person.json").read_bytes())["names"].values())
        names.update(json.loads((folder / "address.json").read_bytes())["city"])
    return {name.lower() for name in names if name.isalpha()}

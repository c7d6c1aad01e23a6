"""Writes the dictionaries' data files: python -m scripts.dictionary [CODE...]"""

import argparse

from scripts.dictionary.english import build_english
from scripts.dictionary.packs.build import build_pack
from scripts.dictionary.packs.recipe import pack_codes, read_recipe


def main() -> None:
    known = ["en", *pack_codes()]
    parser = argparse.ArgumentParser(description="Writes the dictionaries' data files.")
    parser.add_argument("codes", nargs="*", choices=known, help="the languages to build (default: all)")
    for code in parser.parse_args().codes or known:
        if code == "en":
            build_english()
        else:
            build_pack(read_recipe(code))


if __name__ == "__main__":
    main()

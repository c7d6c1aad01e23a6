"""kjxqz: racks come in, and the milliseconds to list each one's words go out."""

import json
import sys
from time import process_time

import kjxqz


def milliseconds(rack: str) -> float:
    began = process_time()
    kjxqz.search(rack)
    return 1000 * (process_time() - began)


if __name__ == "__main__":
    kjxqz.load()
    print(json.dumps([milliseconds(rack) for rack in json.load(sys.stdin)]))

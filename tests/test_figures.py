from benchmarks.harness.figures import record


def test_a_run_replaces_its_own_part_and_no_other(tmp_path):
    page = tmp_path / "figures.md"
    record("live", "make bench ONLY=live", "p99 12 ms", page)
    record("board", "make bench ONLY=board", "move 3 ms\npress 2 ms", page)
    before = page.read_text()
    record("live", "make bench ONLY=live", "p99 9 ms", page)
    assert page.read_text() == before.replace("p99 12 ms", "p99 9 ms")

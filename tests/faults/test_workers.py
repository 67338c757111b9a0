def test_a_batch_large_enough_for_workers_finds_everything(repo):
    filler = "TABLE = '" + "x" * 40_000 + "'\n"
    files = {f"m{number}.py": f"import pickle\n{filler}" for number in range(40)}
    repo.commit({"DECISION_LOG.md": "## DEC-0001: No pickles\n- Forbid import: `pickle`\n", **files})
    assert sorted(found["path"] for found in repo.json("check")["findings"]) == sorted(files)

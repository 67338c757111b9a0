from chesterton.project.project import Project


def test_a_look_ahead_serves_one_snapshot_of_the_disk_and_no_other(repo):
    repo.commit({"a.py": "A = 1\n"}).write({"b.py": "B = 1\n"})
    with Project.open(repo.root) as project:
        project.look_ahead()
        assert project.snapshot(staged=True).changed == set()
        assert project.snapshot().changed == {"b.py"}
        repo.write({"c.py": "C = 1\n"})
        assert project.snapshot().changed == {"b.py", "c.py"}

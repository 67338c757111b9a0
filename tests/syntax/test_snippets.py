import pytest

from chesterton.model.facts import Snippet, Wanted
from chesterton.syntax.extract import snippet_literals
from tests.syntax.reading import read

RETRY = "for attempt in range(3):\n    reply = client.post(order)\n    if reply.status != 409:\n        break"


def occurrences(path, code, quoted, renaming=False):
    snippet = Snippet(quoted, renaming)
    found = read(path, code, Wanted(snippets=(snippet,))).occurrences
    assert not found or all(word in code.encode() for word in snippet_literals(snippet))
    return found


@pytest.mark.parametrize(
    ("path", "quoted", "code", "found"),
    [
        (
            "a.py",
            "a = f('x')  # why\nb()",
            'def g():\n  a = f(\n"x",\n)\n  # c\n  b()\n',
            'a = f(\n"x",\n)\n  # c\n  b()',
        ),
        ("a.py", "verify=False", "get(url, verify = False)", "verify = False"),
        ("a.py", "a + b", "x = (a + b) * 2", "(a + b)"),
        ("a.py", "'legacy'", 'x = ["legacy"]', '"legacy"'),
        ("a.py", "if 'host' in raw:", 'if "host" in raw:\n  a()', 'if "host" in raw:'),
        ("a.py", "'a': 1,", "x = {'a':1}", "'a':1"),
        ("a.py", "x = '''\n  a\n'''", "if b:\n  x = '''\n    a\n  '''", "x = '''\n    a\n  '''"),
        ("a.js", "retries: 3", "f({ 'retries': 3 })", "'retries': 3"),
        ("a.js", "case 409: return a", "switch (s) { case 409:\n return a; }", "case 409:\n return a;"),
        ("a.go", "time.Sleep(1)", "package a\nfunc f() { time.Sleep( 1 ) }", "time.Sleep( 1 )"),
        ("A.java", "lock.unlock()", "class A { void f() { lock\n.unlock(); } }", "lock\n.unlock();"),
        ("a.php", "close($a);", "<?php if ($b) { close( $a ); }", "close( $a );"),
        ("a.yaml", "replicas: 1", "spec:\n  replicas:  1\n  b: 2\n", "replicas:  1"),
        ("a.sql", "where a = 'b'", "select *\nwhere a='b' -- c", "where a='b'"),
    ],
)
def test_found(path, quoted, code, found):
    assert [one.span.of(code.encode()) for one in occurrences(path, code, quoted)] == [found]


@pytest.mark.parametrize(
    ("path", "quoted", "code"),
    [
        ("a.py", "f(a)", "# f(a)\nx = 'f(a)'\ngf(a)\nf(a, b)"),
        ("a.py", "x = 5", "x = 5 + 1\nx = 50"),
        ("a.py", "a + b", "x * a + b"),
        ("a.py", "a()\nb()", "a()\nc()\nb()"),
        ("a.py", "if a:\n    b()\n    c()", "if a:\n    b()\nc()"),
        ("a.py", "if a:", "'''\nif a:\n'''\n# if a:"),
        ("a.py", "f(a)", "def g(b): f(b)"),
        ("a.py", "", "a"),
        ("a.sql", "drop table a", "-- drop table a"),
    ],
)
def test_not_found(path, quoted, code):
    assert occurrences(path, code, quoted) == ()


@pytest.mark.parametrize(
    ("path", "quoted", "code"),
    [
        ("a.py", RETRY, "def f(http, o):\n for n in range(3):\n  r = http.post(o)\n  if r.status != 409: break"),
        ("a.py", "pickle.loads(data)", "def f(blob): return pickle.loads(blob)"),
        ("a.ts", "await withRetry(() => post(order))", "async function f(o: O) { await withRetry(() => post(o)) }"),
        ("a.go", "defer conn.Close(ctx, 3, true)", "package a\nfunc f(c T) { db := o()\n defer db.Close(c, 3, true) }"),
        ("a.rs", "let n = parse(text).unwrap();", "fn f(s: &str) { let v = parse(s).unwrap(); }"),
        ("a.php", "$row = query($sql);", "<?php function f($q) { $r = query($q); }"),
    ],
)
def test_locals_may_be_renamed(path, quoted, code):
    assert len(occurrences(path, code, quoted, renaming=True)) == 1


@pytest.mark.parametrize(
    ("quoted", "code"),
    [
        (RETRY, "def f(http, o, s):\n for n in range(3):\n  r = http.post(o)\n  if s.status != 409: break"),
        (RETRY, "def f(http, o):\n for n in range(3):\n  r = http.put(o)\n  if r.status != 409: break"),
        (RETRY, "def f(o):\n for n in range(3):\n  r = requests.post(o)\n  if r.status != 409: break"),
        ("swap(a, b)", "def f(c): swap(c, c)"),
        ("eval(text)", "def f(run, text): run(text)"),
        ("cache.clear()", "def f(items): items.clear()"),
        ("get(url, verify=False)", "def f(url, stream): get(url, stream=False)"),
        ("return total", "def f(a): return a"),
        ("sleep(LONG)", "def f(a): sleep(a)"),
    ],
)
def test_other_names_may_not(quoted, code):
    assert occurrences("a.py", code, quoted, renaming=True) == ()


def test_an_occurrence_knows_its_place_in_its_function():
    def place(*statements):
        (one,) = occurrences("a.py", "z()\ndef f():\n    " + "\n    ".join(statements), "check()")
        return one.before, one.after, one.nesting

    (a,), (b,), nesting = place("a()", "check()", "b()")
    assert nesting == ()
    assert place("'Doc.'", "b( )", "a()", "check()") == ((b, a), (), ())
    assert place("a()", "if c:", "    check()", "b()") == ((a,), (b,), ("if_statement",))


def test_literals_leave_out_what_may_be_written_in_another_way():
    assert snippet_literals(Snippet("wait(f'a', 0XFF, 1.E5)  # why")) == (b"wait",)
    assert set(snippet_literals(Snippet(RETRY, True))) == {b"range", b"post", b"status"}

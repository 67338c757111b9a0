"""The two things that are taken from prose: words that look like paths, and clauses that rule something out."""

import re
import unicodedata
from collections.abc import Iterator

from chesterton.model.entry import Prohibition, Target
from chesterton.records.items import Item, target_of
from chesterton.records.markdown import Document

_PATH = re.compile(
    r"`(?P<quoted>[^`\s]{3,200})`|\b\w{2,9}://\S+"
    r"|(?<![A-Za-z0-9_./\\@-])(?P<bare>[A-Za-z0-9_./\\-]{1,200}\.[A-Za-z][A-Za-z0-9]{0,11}(?:(?:::"
    r"|#)[A-Za-z_][A-Za-z0-9_.:]*)?)"
)
_FILE = re.compile(r"[^*?(){}<>=,;|$\"']*(?:\.[A-Za-z]\w{0,11}|/[\w-]+|(?:Make|Docker|Just)file)")

_CODE = r"`[^`\n]{1,200}`"
_NEGATION = re.compile(
    rf"(?i)(?P<code>{_CODE})|(?<![\w-])(?:(?:do |must |should |shall |may |will )?not(?! only| just| yet)"
    r"|no(?! longer than| more than| matter)|never|(?:do|must|should|wo)n['’]t|cannot|instead of|rather than"
    r"|avoid|forbid|ban)(?![\w-])|禁止|严禁|禁用|请勿|避免|而非|不(?![同过仅断变少足够然管论但错到会])"
)
_CLAUSE = re.compile(
    rf"(?:{_CODE}|[^,;:!?()，。；：！？（）—–|.\n]|[.:](?=\w)|\n(?![ \t]*(?:\n|[-*+#]|\d+\.))){{0,200}}"
)
_STATES_A_FACT = re.compile(r"(?i)\b(?:there (?:is|are|was|were)|was|were|did|does|had|has|could)\s+$")
# After these the clause turns from what is ruled out to the circumstances, or to what is wanted.
_TURN = re.compile(
    r"(?i)(?<![\w`/.-])(?:without|unless|except|because|since|but|when|while|if|until|before|after|outside"
    r"|other than|besides|beyond|so|and (?:use|keep)|in favou?r of|instead|for|in|inside|(?<=` )from)(?![\w-])"
    r"|而是|改为使用|除非"
)
# In "do not use X to do Y", the purpose is not what is ruled out.
_PURPOSE = re.compile(r"(?is)(\b(?:use|using|call|import|add)\s.+?)\sto\s.*")
_DESCRIBES = re.compile(r"(?i)\W*(?:(?:exist|work|matter|know|mean|always|available|present)\b|necessar|guarant)")
_SWAP = re.compile(r"(?i)(?:\b(?:replace|swap)\b.*?\b(?:with|by|for)|\bfrom\b.*?\bto)\b|(?:替换|改|换|迁移)[为成到]")
_KEEPS = re.compile(
    r"(?i)\W*(?:\w+ )?(?:remov|delet|drop|bypass|skip|disabl|replac|rewrit|chang|modif|touch|break|forget|upgrad"
    r"|downgrad|mock)"
    r"|\w{0,3}?(?:删除|移除|绕过|跳过|替换|重写|修改|改动|升级|影响)"
)
_NAME = re.compile(r"@?[A-Za-z][A-Za-z0-9]*(?:[-_./:]{1,2}[A-Za-z0-9]+)*")
_EVERYDAY = """
    a an the any all some this that these those it its we our you they them to of on at by as or and nor with from
    into be is are been use used uses using add adding added introduce introducing import imports importing depend
    dependency dependencies library libraries package packages module modules framework frameworks new more other
    another extra longer migrate migrating migration switch switching move adopt install allow allowed need needed
    support call calls directly direct ever again here anywhere code file files format formats time test tests testing
    data type types string strings error errors client server api core common util utils config configuration runtime
    default plain raw custom own third-party external internal public private global local second one two per via
    through such like than make run write read set store keep change changes path user users app model models state
    event events system not no do
"""
_EVERYDAY_WORDS = frozenset(_EVERYDAY.split())


def find_mentions(document: Document, start: int, end: int) -> Iterator[tuple[int, Target]]:
    """Each with its offset in the document."""
    for match in _PATH.finditer(document.text, start, end):
        if group := match.lastgroup:
            text = match[group].rstrip(".:")
            if "." in text or "/" in text or text.endswith("file"):
                target = target_of(document, Item(text, match.start(group), True))
                if _FILE.fullmatch(target.path) and "://" not in text and target.path not in ("e.g", "i.e"):
                    yield match.start(group), target


def find_prohibitions(text: str) -> Iterator[Prohibition]:
    position = 0
    while negation := _NEGATION.search(text, position):
        rest = None if negation["code"] else _CLAUSE.match(text, negation.end())
        position = (rest or negation).end()
        is_fact = _STATES_A_FACT.search(text, max(negation.start() - 16, 0), negation.start())
        if rest and not is_fact and (names := _names(rest[0])):
            clause = re.sub(rf"({_CODE})|\*\*", r"\1", text[negation.start() : position])
            yield Prohibition(" ".join(clause.split()).rstrip("*_ "), names)


def _names(clause: str) -> tuple[str, ...]:
    # In "不使用 YAML 以外的格式", what stands before 以外 is the one thing that is allowed.
    clause = re.split("以外|之外", unicodedata.normalize("NFKC", clause))[-1]
    if swap := _SWAP.search(clause):
        clause = clause[swap.end() :]
    elif _KEEPS.match(clause) or _DESCRIBES.match(clause):
        # "Never bypass pydantic" is the opposite of a ban on it.
        return ()
    clause = _PURPOSE.sub(r"\1", _TURN.split(clause, maxsplit=1)[0])
    names = []
    for word in re.findall(rf"{_CODE}|{_NAME.pattern}", clause.lower()):
        # Quoted code is one name or none: `Bun.$` does not rule out `bun`.
        name = word.strip("`'\"").removesuffix("()")
        is_everyday = (name if "(" in word else word) in _EVERYDAY_WORDS
        if len(name) > 1 and _NAME.fullmatch(name) and not is_everyday:
            names.append(name)
    return tuple(dict.fromkeys(names))

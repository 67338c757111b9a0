"""The files that `init` writes. Guidance stands in comments, so that none of it reaches the brief."""

from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.records.archives import SESSION_ARCHIVE

AGENT_INIT = "AGENT_INIT.md"
CRITICAL = ".init.d/02-critical-decision.md"
STANDING_NOTES = ".init.d/03-staging-notes.md"
STAGING = "STAGING.md"

_ENGLISH = {
    AGENT_INIT: """# Start here

At the start of a session, and each time your context has been compacted:

1. Run `chesterton recover`. Without it, read `.init.d/` in name order, then the task notes in `STAGING.md`.
2. Answer the four questions at the end of the brief before you change anything.
3. When a fact is confirmed or an approach is ruled out, write it down at once with `chesterton record`.
4. When a task is finished, or your context is nearly full, run `chesterton checkpoint`.
5. Cite history by id. To find what the brief left out, run `chesterton recall --public QUERY`.
""",
    ".init.d/00-project-brief.md": """# Project brief

<!-- A few lines: what this project is, who uses it, and how to build and test it.

Files in this folder go into the brief in name order. MUST-READ in a name pins the file.
A file may open with any of these lines:
    Expires: 2030-01-31
    Applies to: src/api/**, billing
    Does not apply to: src/api/legacy/
-->
""",
    ".init.d/01-active-thread.md": """# Active thread

<!-- The line of work that is under way across tasks: what it is for, and where it stands. -->
""",
    CRITICAL: f"""# Critical decisions

<!-- Chesterton keeps the list below: every pinned record and the ten latest decisions. -->

{BRIEF_BEGIN}
{BRIEF_END}
""",
    STANDING_NOTES: """# Standing notes

<!-- Notes that outlast the current task, one list item each, under the same headings as in STAGING.md. -->
""",
    ".init.d/99-recovery.md": """# Recovery

If you cannot say what the goal is, what must not change and what comes next, stop editing.
Run `chesterton recover`, then test your answers with `chesterton verify`.
Where the records and your summary disagree, trust the records. Where they are silent, ask the user.
""",
    "DECISION_LOG.md": """# Decision log

Why things are the way they are. Add an entry with `chesterton record decision "Title" --files PATH`.
""",
    "FAILURES.md": """# Failures

What was tried and did not work. Add an entry with `chesterton record failure "What happened" --files PATH`.
""",
    STAGING: """# Current work

<!-- One list item a note. Tick an item, [x], when it is done. `chesterton record goal "..."` writes here. -->

## Goal

## Confirmed facts

## Decisions made

## Excluded approaches

## Done criteria

## Progress

## Next step
""",
    SESSION_ARCHIVE: """# Session archive

<!-- `chesterton checkpoint` adds the conclusions and questions that it is given. Tick one that no longer holds. -->

## Conclusions

## Open questions
""",
}

_CHINESE = {
    AGENT_INIT: """# 从这里开始

每次会话开始时，以及每次上下文被压缩之后：

1. 运行 `chesterton recover`。如果无法运行，就按文件名顺序阅读 `.init.d/`，再阅读 `STAGING.md` 中的任务笔记。
2. 动手修改之前，先回答简报末尾的四个问题。
3. 每确认一个事实或排除一个方案，立即用 `chesterton record` 记下来。
4. 完成一项任务，或上下文快满时，运行 `chesterton checkpoint`。
5. 引用历史时写明编号。简报略去的内容可用 `chesterton recall --public 关键词` 查找。
""",
    ".init.d/00-project-brief.md": """# 项目简介

<!-- 用几行写明：项目是什么、谁在用、如何构建和测试。

本目录中的文件按文件名顺序进入简报。文件名含 MUST-READ 即为置顶。
文件开头可以写下面任意几行：
    有效期至: 2030-01-31
    适用模块: src/api/**、billing
    不适用模块: src/api/legacy/
-->
""",
    ".init.d/01-active-thread.md": """# 当前主线

<!-- 跨任务推进中的工作：为了什么，进行到哪一步。 -->
""",
    CRITICAL: f"""# 关键决策

<!-- 下面的列表由 Chesterton 维护：全部置顶记录，以及最近十条决策。 -->

{BRIEF_BEGIN}
{BRIEF_END}
""",
    STANDING_NOTES: """# 长期笔记

<!-- 当前任务结束后仍然有用的笔记，每条一个列表项，标题与 STAGING.md 相同。 -->
""",
    ".init.d/99-recovery.md": """# 恢复步骤

如果说不清目标是什么、什么不能改、下一步做什么，就先停止修改。
运行 `chesterton recover`，再用 `chesterton verify` 核对自己的回答。
记录与摘要不一致时，以记录为准；记录里没有的，去问用户。
""",
    "DECISION_LOG.md": """# 决策日志

记录事情为什么是现在这样。用 `chesterton record decision "标题" --files 路径` 添加条目。
""",
    "FAILURES.md": """# 失败记录

记录试过却行不通的做法。用 `chesterton record failure "发生了什么" --files 路径` 添加条目。
""",
    STAGING: """# 当前工作

<!-- 每条笔记一个列表项，完成后勾选 [x]。`chesterton record goal "..."` 会写到这里。 -->

## 目标

## 已确认的事实

## 已做决策

## 已排除的方案

## 完成标准

## 进度

## 下一步
""",
    SESSION_ARCHIVE: """# 会话归档

<!-- `chesterton checkpoint` 会把传给它的结论和问题记在这里。不再成立的条目请勾选。 -->

## 结论

## 未决问题
""",
}


def templates(language: str) -> dict[str, str]:
    return _CHINESE if language == "zh" else _ENGLISH


def is_template_line(path: str, line: str) -> bool:
    return any(line in files.get(path, "").splitlines() for files in (_ENGLISH, _CHINESE))

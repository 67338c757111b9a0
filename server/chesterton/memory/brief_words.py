"""The brief's own words, in English and in Chinese."""

# In the order of the page: what changes least comes first, so that a prompt cache keeps the most.
_SECTIONS = {
    "boot": ("Project", "项目"),
    "pinned": ("Pinned", "置顶记录"),
    "goal": ("Goal", "目标"),
    "fact": ("Confirmed facts", "已确认的事实"),
    "excluded": ("Excluded approaches", "已排除的方案"),
    "criterion": ("Done criteria", "完成标准"),
    "note": ("Task notes", "任务笔记"),
    "next": ("Next step", "下一步"),
    "failures": ("Latest failures", "最近的失败"),
    "progress": ("Progress", "进度"),
    "conclusions": ("Conclusions", "结论"),
    "questions": ("Open questions", "未决问题"),
    "messages": ("The user's own words, oldest first", "用户原话（从早到晚）"),
    "files": ("Files in play", "正在处理的文件"),
    "linked": ("Records for those files", "与这些文件相关的记录"),
    "scoped": ("Notes for some modules", "仅适用于部分模块的说明"),
    "actions": ("Failed actions", "失败的操作"),
    "handover": ("Hand-over notes", "交接笔记"),
    "others": ("Other records", "其他记录"),
    "notices": ("Notices", "提示"),
}
_PHRASES = {
    "title": ("# Chesterton brief\n", "# Chesterton 简报\n"),
    "ending": (
        "\nLeft out: {records} records, {items} checkpoint items. […] marks a cut. "
        "Get more with `chesterton show ID` or `chesterton recall --public QUERY`.\n"
        "\n## Self-check\n"
        "Answer before you go on, and cite history by id.\n"
        "1. What must never change?\n2. What is in progress?\n3. What failed lately?\n4. What must I ask the user?\n",
        "\n已略去：{records} 条记录、{items} 条检查点内容。[…] 表示截断。"
        "可用 `chesterton show ID` 或 `chesterton recall --public QUERY` 查看。\n"
        "\n## 自检\n"
        "继续之前先回答，引用历史时写明编号。\n"
        "1. 什么绝不能改？\n2. 正在做什么？\n3. 最近什么失败了？\n4. 必须问用户什么？\n",
    ),
    "unreadable": ("Records may be missing: {cause}.", "可能缺少记录：{cause}。"),
    "unclear": (
        "The expiry date of {path} is unclear; write it as YYYY-MM-DD.",
        "{path} 的有效期无法识别，请写成 YYYY-MM-DD。",
    ),
    "expired": ("{path} expired on {date}.", "{path} 已于 {date} 过期。"),
    "torn": ("The last checkpoint was not written in full, and was skipped.", "最后一个检查点没有写完整，已跳过。"),
    "ticked": (
        "A task was ticked off since the last checkpoint: run `chesterton checkpoint`.",
        "上个检查点之后有任务已完成：请运行 `chesterton checkpoint`。",
    ),
}


def headings(language: str) -> dict[str, str]:
    return {section: f"\n## {titles[language == 'zh']}\n" for section, titles in _SECTIONS.items()}


def phrase(name: str, language: str, **values: object) -> str:
    return _PHRASES[name][language == "zh"].format(**values)

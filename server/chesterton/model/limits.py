"""Sizes past which input is refused with a message, so that time and memory stay bounded."""

MAX_LOG_BYTES = 8 * 1024 * 1024
MAX_SOURCE_BYTES = 2 * 1024 * 1024
"""The largest file that is parsed."""
MAX_FILE_BYTES = 32 * 1024 * 1024
"""The largest file that is read at all, for text rules."""
MAX_NESTING = 1000
"""The deepest syntax tree that is compared."""
MAX_BRACE_EXPANSIONS = 1000
MAX_NOTE_CHARACTERS = 4000
MAX_CHECKPOINT_CHARACTERS = 4000
"""Of one message or failed action. A longer one keeps its beginning and its end."""
MAX_CHECKPOINT_ITEMS = 500
"""New messages, or new failed actions, in one checkpoint."""
MAX_QUERY_CHARACTERS = 2000
MAX_ANSWER_BYTES = 32 * 1024
"""All the answers that are given to `verify`."""
MAX_PAYLOAD_BYTES = 64 * 1024 * 1024
"""The largest event that a hook reads from an agent."""
MAX_TRANSCRIPT_LINE_BYTES = 8 * 1024 * 1024
"""Longer lines of an agent's transcript hold images or a tool's output, and are skipped."""
MAX_CONTEXT_BYTES = 8000
"""The most that a hook tells a model at once. Agents cut it at 10,000."""
MAX_RECORD_BYTES = 256 * 1024
"""The most text that one new record may hold."""
MAX_PATTERN_BYTES = 4096
"""The longest ast-grep pattern or rule."""
MAX_CODE_MATCHES = 1000
"""The most matches of one pattern that are placed in one parse. Each costs as much as its line is long."""
MAX_TEXT_MATCHES = 10_000
"""The most matches of one expression that are looked for in one file."""
MAX_MANIFEST_ITEMS = 50_000
"""The most lines in a manifest, and the most keys and values."""
MAX_MANIFEST_NESTING = 100
"""The deepest key or value in a manifest that is read for its dependencies."""
MAX_TOOL_ITEMS = 50
"""The most entries or findings that an MCP tool returns. It says how many it left out."""
MAX_NOTES_TAKEN_IN = 300
"""From one file, by `bridge`."""
MAX_PARSE_SECONDS = 10
"""Processor time for one parse. Only a large file that is mostly syntax errors comes near it."""
MAX_STRAY_TOKENS = 10_000
"""In one syntax error. Searching them takes time that grows with their square."""

-- Asks for a record's words, has the server write it, and shows it.

local server = require('chesterton.server')
local ui = require('chesterton.ui')

local M = {}

local NOTE_KINDS = {
  { 'fact', 'Confirmed fact' },
  { 'excluded', 'Excluded approach' },
  { 'goal', 'Goal' },
  { 'criterion', 'Done criterion' },
  { 'progress', 'Progress' },
  { 'next', 'Next step' },
}

M.note_kinds = vim.tbl_map(function(kind)
  return kind[1]
end, NOTE_KINDS)

--- The server is about to write this file. Were its buffer left modified, the next `:write` would warn that the
--- file has changed. If it cannot be saved, the server adds the record to the buffer as well.
local function save(uri)
  local file = vim.fn.resolve(vim.uri_to_fname(uri))
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    if vim.fn.resolve(buffer.name) == file then
      vim.api.nvim_buf_call(buffer.bufnr, function()
        pcall(vim.api.nvim_command, 'update')
      end)
    end
  end
end

--- Reads back what the server wrote to files that are open.
function M.reload()
  local client = server.running()
  for _, bufnr in ipairs(vim.tbl_keys(client and client.attached_buffers or {})) do
    if not vim.bo[bufnr].modified then
      vim.cmd.checktime(tostring(bufnr))
    end
  end
end

--- Calls `ask(suggested_title, send)`. Nothing is saved or written until that calls `send(words)`.
local function record(client, command, kind, place, ask)
  local bufnr = vim.uri_to_bufnr(place.uri)
  local tick = vim.b[bufnr].changedtick
  server.execute(client, 'recordTarget', vim.tbl_extend('keep', place, { kind = kind }), function(target)
    ask(target.title, function(words)
      -- A prompt in a window lets the user go on editing.
      if not vim.api.nvim_buf_is_loaded(bufnr) or vim.b[bufnr].changedtick ~= tick then
        return ui.fail('the code changed after it was selected, so nothing was recorded. Select it again.')
      end
      save(target.uri)
      server.execute(client, command, vim.tbl_extend('force', place, words), function(entry)
        M.reload()
        ui.open_entry(entry)
        vim.cmd.redraw()
        ui.say(('recorded %s in %s.'):format(kind == 'note' and 'the note' or entry.id, ui.path_of(entry.uri)))
      end)
    end)
  end)
end

local function title_and_reason(title_prompt, reason_prompt)
  return function(suggestion, send)
    ui.input(title_prompt, suggestion, function(title)
      if title ~= '' then
        ui.input(reason_prompt, nil, function(reason)
          send({ title = title, reason = reason })
        end)
      end
    end)
  end
end

---@param client vim.lsp.Client
---@param place {uri: string, range: lsp.Range, protect?: boolean}
function M.decision(client, place)
  record(client, 'recordDecision', 'decision', place, title_and_reason('Decision', 'Why'))
end

---@param client vim.lsp.Client
---@param place {uri: string, range: lsp.Range}
function M.failure(client, place)
  record(client, 'recordFailure', 'failure', place, title_and_reason('What failed', 'Lesson'))
end

---@param client vim.lsp.Client
---@param place {uri: string, range: lsp.Range, kind?: string}
function M.note(client, place)
  record(client, 'recordNote', 'note', place, function(_, send)
    local function ask_text(kind)
      ui.input(kind[2], nil, function(text)
        if text ~= '' then
          send({ kind = kind[1], text = text })
        end
      end)
    end
    local given = vim.iter(NOTE_KINDS):find(function(kind)
      return kind[1] == place.kind
    end)
    if given then
      return ask_text(given)
    end
    ui.select('Task note', NOTE_KINDS, function(kind)
      return kind[2]
    end, ask_text)
  end)
end

return M

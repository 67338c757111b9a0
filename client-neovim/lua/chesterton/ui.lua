-- Messages, prompts and windows.

local M = {}

local PREFIX = 'Chesterton: '

function M.say(message)
  vim.notify(PREFIX .. message)
end

function M.fail(message)
  -- Later, or Neovim would turn the message into a stack trace of the command that is running.
  vim.schedule(function()
    vim.notify(PREFIX .. message, vim.log.levels.ERROR)
  end)
end

function M.warn_once(message)
  vim.notify_once(PREFIX .. message, vim.log.levels.WARN)
end

--- `on_answer` is not called if the user cancels.
---@param prompt string
---@param default? string
---@param on_answer fun(answer: string)
function M.input(prompt, default, on_answer)
  vim.ui.input({ prompt = prompt .. ': ', default = default }, function(answer)
    -- Clears the prompt, or the next message would need a key press.
    vim.cmd.redraw()
    if answer then
      on_answer(vim.trim(answer))
    end
  end)
end

--- `on_choice` is not called if the user cancels.
---@generic T
---@param prompt string
---@param items T[]
---@param label fun(item: T): string
---@param on_choice fun(item: T)
function M.select(prompt, items, label, on_choice)
  vim.ui.select(items, { prompt = prompt .. ':', format_item = label }, function(item)
    vim.cmd.redraw()
    if item then
      on_choice(item)
    end
  end)
end

--- As the user would type it.
---@param uri string
function M.path_of(uri)
  return vim.fn.fnamemodify(vim.uri_to_fname(uri), ':~:.')
end

--- Goes to the file's window. If it has none it gets a split, which leaves the code in sight.
---@param uri string
function M.open_file(uri)
  local bufnr = vim.fn.bufadd(vim.fn.fnamemodify(vim.uri_to_fname(uri), ':.'))
  vim.cmd("normal! m'")
  if bufnr ~= vim.api.nvim_get_current_buf() and vim.fn.win_gotoid(vim.fn.bufwinid(bufnr)) == 0 then
    vim.cmd.sbuffer(bufnr)
  end
  vim.bo[bufnr].buflisted = true
end

---@param entry {uri: string, line: integer}
function M.open_entry(entry)
  M.open_file(entry.uri)
  vim.fn.cursor(entry.line + 1, 1)
  vim.cmd('normal! zvzt')
end

---@param title string
---@param items vim.quickfix.entry[]
function M.quickfix(title, items)
  vim.fn.setqflist({}, ' ', { title = PREFIX .. title, items = items })
  vim.cmd('botright copen')
end

--- Read-only Markdown in a split, which `q` closes. It replaces an earlier page of the same name.
---@param name string
---@param lines string[]
---@return integer bufnr
function M.page(name, lines)
  local full_name = 'chesterton://' .. name
  if vim.fn.bufexists(full_name) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(full_name), { force = true })
  end
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(bufnr, full_name)
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, true, lines)
  vim.cmd.sbuffer(bufnr)
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].modifiable = false
  vim.bo[bufnr].filetype = 'markdown'
  vim.wo[0][0].wrap = true
  vim.wo[0][0].linebreak = true
  vim.keymap.set('n', 'q', '<Cmd>bwipeout<CR>', { buffer = bufnr, nowait = true, desc = 'Close' })
  return bufnr
end

return M

---@class chesterton.Options
---@field cmd? string[] Starts the server.
---@field signs? boolean Marks protected and governed code in the sign column.
---@field lenses? boolean Names the entry at the code that it governs.
---@field virtual_text? boolean Shows a finding's message in the text even if other diagnostics' are hidden.

local M = {}

local DEFAULTS = { signs = true, lenses = true, virtual_text = true }

---@type chesterton.Options
M.options = vim.deepcopy(DEFAULTS)

local function is_command(value)
  return vim.islist(value)
    and #value > 0
    and vim.iter(value):all(function(word)
      return type(word) == 'string'
    end)
end

local function problem_with(name, value)
  if name == 'cmd' then
    return not is_command(value) and "the option `cmd` must be a list of words, such as { 'chesterton', 'serve' }."
  elseif DEFAULTS[name] == nil then
    return ('there is no option `%s`. See :help chesterton-options.'):format(name)
  end
  return type(value) ~= 'boolean' and ('the option `%s` must be true or false.'):format(name)
end

--- A bad option keeps its default, so that a typo does not turn the checks off.
---@param options chesterton.Options
---@return string[] problems
function M.set(options)
  vim.validate('options', options, 'table')
  M.options = vim.deepcopy(DEFAULTS)
  local problems = {}
  for name, value in pairs(options) do
    local problem = problem_with(name, value)
    if problem then
      table.insert(problems, problem)
    else
      M.options[name] = value
    end
  end
  if M.options.cmd then
    -- Expands `~`, which no shell is there to do.
    M.options.cmd = { vim.fs.normalize(M.options.cmd[1]), unpack(M.options.cmd, 2) }
  end
  return problems
end

return M

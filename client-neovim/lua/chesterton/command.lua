-- `:Chesterton`: its subcommands and their completion.

local attach = require('chesterton.attach')
local lookup = require('chesterton.lookup')
local memory = require('chesterton.memory')
local record = require('chesterton.record')
local selection = require('chesterton.selection')
local server = require('chesterton.server')
local ui = require('chesterton.ui')

local M = {}

---@param run fun(client: vim.lsp.Client, uri: string)
local function on_file(run)
  if not attach.root_of_buffer(vim.api.nvim_get_current_buf()) then
    return ui.fail('this buffer is not a file of a project. See :help chesterton-projects.')
  end
  local client, uri_or_problem = server.connect()
  if client then
    run(client, uri_or_problem)
  else
    ui.fail(uri_or_problem)
  end
end

local function record_selection(kind, call)
  on_file(function(client, uri)
    local place = { uri = uri, range = selection.range(call, client.offset_encoding) }
    if kind == nil or kind == 'decision' or kind == 'protect' then
      record.decision(client, vim.tbl_extend('error', place, { protect = kind == 'protect' }))
    elseif kind == 'failure' then
      record.failure(client, place)
    else
      record.note(client, vim.tbl_extend('error', place, { kind = kind ~= 'note' and kind or nil }))
    end
  end)
end

local function why(scope)
  on_file(function(client, uri)
    lookup.why(client, uri, scope == 'file')
  end)
end

local function open_log()
  vim.cmd.sbuffer(vim.fn.bufadd(vim.lsp.log.get_filename()))
  vim.cmd('$')
end

--- `choices` are what the argument may be. Without them it is any text.
---@type {name: string, summary: string, choices?: string[], run: fun(argument?: string, call: table)}[]
local SUBCOMMANDS = {
  {
    name = 'record',
    summary = 'Record the selection',
    choices = vim.list_extend({ 'decision', 'protect', 'failure', 'note' }, record.note_kinds),
    run = record_selection,
  },
  { name = 'why', summary = 'Show the records linked to this line', choices = { 'file' }, run = why },
  {
    name = 'list',
    summary = 'List decisions and failures',
    choices = { 'decisions', 'failures', 'file' },
    run = lookup.list,
  },
  { name = 'findings', summary = "List the project's findings", choices = {}, run = lookup.findings },
  { name = 'recall', summary = 'Search records and checkpoints', run = memory.recall },
  { name = 'brief', summary = 'Show the brief that an agent gets', choices = {}, run = memory.brief },
  { name = 'checkpoint', summary = 'Save a checkpoint', run = memory.checkpoint },
  { name = 'init', summary = 'Create the missing logs and boot files', choices = { 'en', 'zh' }, run = memory.init },
  { name = 'restart', summary = 'Restart the server', choices = {}, run = server.restart },
  { name = 'log', summary = "Open the language servers' log", choices = {}, run = open_log },
}

local NAMES = vim.tbl_map(function(subcommand)
  return subcommand.name
end, SUBCOMMANDS)

local function named(name)
  return vim.iter(SUBCOMMANDS):find(function(subcommand)
    return subcommand.name == name:lower()
  end)
end

---@param call vim.api.keyset.create_user_command.command_args
function M.run(call)
  local name, argument = call.args:match('^%s*(%S+)%s*(.-)%s*$')
  if not name then
    return ui.select('Chesterton', SUBCOMMANDS, function(subcommand)
      return ('%-11s %s'):format(subcommand.name, subcommand.summary)
    end, function(subcommand)
      subcommand.run(nil, call)
    end)
  end
  local subcommand = named(name)
  if not subcommand then
    return ui.fail(('there is no command `%s`. Use one of: %s.'):format(name, table.concat(NAMES, ', ')))
  end
  local choices = subcommand.choices
  if choices and argument ~= '' and not vim.list_contains(choices, argument:lower()) then
    local allowed = #choices > 0 and 'one of: ' .. table.concat(choices, ', ') or 'no argument'
    return ui.fail(('`%s` takes %s.'):format(subcommand.name, allowed))
  end
  subcommand.run(argument ~= '' and (choices and argument:lower() or argument) or nil, call)
end

---@param lead string The word being typed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local before = vim.api.nvim_parse_cmd(line:sub(1, #line - #lead), {}).args or {}
  local subcommand = #before == 1 and named(before[1])
  local words = #before == 0 and NAMES or subcommand and subcommand.choices or {}
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead:lower())
  end, words)
end

return M

-- Shows what is recorded and what was found.

local selection = require('chesterton.selection')
local server = require('chesterton.server')
local ui = require('chesterton.ui')

local M = {}

local PUBLISH_MS = 2000
local RETRY_MS = 250

---@param client vim.lsp.Client
---@param uri string
---@param whole_file boolean
function M.why(client, uri, whole_file)
  local bufnr = vim.api.nvim_get_current_buf()
  local position = not whole_file and selection.cursor(client.offset_encoding) or nil
  server.execute(client, 'why', { uri = uri, position = position }, function(result)
    if #result.entries == 0 then
      ui.say(('no record is linked to this %s.'):format(whole_file and 'file' or 'line'))
    elseif vim.api.nvim_get_current_buf() == bufnr then
      local options = { focus_id = 'chesterton.why', max_width = 100 }
      local _, window = vim.lsp.util.open_floating_preview(vim.split(result.markdown, '\n'), 'markdown', options)
      vim.wo[window].linebreak = true
    end
  end)
end

local function as_item(entry)
  local remarks = {}
  if entry.status ~= 'active' then
    table.insert(remarks, entry.status)
  end
  if entry.linked then
    table.insert(remarks, 'this file')
  end
  if entry.findings > 0 then
    table.insert(remarks, entry.findings == 1 and '1 finding' or entry.findings .. ' findings')
  end
  local suffix = #remarks > 0 and (' [%s]'):format(table.concat(remarks, ', ')) or ''
  local text = ('%s: %s%s'):format(entry.id, entry.title, suffix)
  return { filename = vim.uri_to_fname(entry.uri), lnum = entry.line + 1, text = text }
end

--- The innermost project that holds the file or folder. The server lists all that are open.
local function project_of(uri, projects)
  local path, found = vim.fn.resolve(vim.uri_to_fname(uri)), nil
  for _, project in ipairs(projects) do
    if
      vim.fs.relpath(vim.fn.resolve(vim.uri_to_fname(project.uri)), path)
      and #project.uri > #(found and found.uri or '')
    then
      found = project
    end
  end
  return found or { errors = 0, warnings = 0 }
end

--- Calls back with the current project's entries and summary, unless it cannot be checked.
local function with_entries(on_entries)
  server.ask('list', {}, function(result, uri)
    local project = project_of(uri, result.projects)
    if project.error then
      return ui.fail(project.error)
    end
    on_entries(
      vim.tbl_filter(function(entry)
        return entry.root == project.uri
      end, result.entries),
      project
    )
  end)
end

---@param only? 'decisions'|'failures'|'file'
function M.list(only)
  with_entries(function(all)
    local entries = vim.tbl_filter(function(entry)
      return not only or only == entry.kind .. 's' or (only == 'file' and entry.linked)
    end, all)
    if #entries > 0 then
      ui.quickfix(only == 'file' and "this file's records" or only or 'records', vim.tbl_map(as_item, entries))
    elseif only == 'file' then
      ui.say('no record is linked to this file.')
    else
      ui.say(('no %s yet. Select code and run :Chesterton record.'):format(only or 'records'))
    end
  end)
end

local function show_findings(project)
  local namespace = vim.lsp.diagnostic.get_namespace(assert(server.running()).id)
  local findings = {}
  -- The server's answer can overtake the diagnostics that it counts.
  vim.wait(PUBLISH_MS, function()
    findings = vim.diagnostic.get(nil, { namespace = namespace })
    return #findings >= project.errors + project.warnings
  end, 20)
  if #findings == 0 then
    ui.say('no findings.')
  else
    ui.quickfix('findings', vim.diagnostic.toqflist(findings))
  end
end

function M.findings()
  local tries = 0
  -- A check that is under way must not be taken to have found nothing.
  local function ask()
    with_entries(function(_, project)
      if not project.checking then
        return show_findings(project)
      elseif tries == 0 then
        ui.say('checking…')
      end
      tries = tries + 1
      vim.defer_fn(ask, RETRY_MS)
    end)
  end
  ask()
end

return M

-- `:checkhealth chesterton`

local M = {}

local ANSWER_MS = 30000

--- Asks again while a check is under way, for a while.
local function list_projects(client)
  local params, deadline = require('chesterton.server').params('list', vim.empty_dict()), vim.uv.now() + ANSWER_MS
  while true do
    local response = client:request_sync('workspace/executeCommand', params, ANSWER_MS)
    local projects = response and response.result and response.result.projects or {}
    local checking = vim.iter(projects):any(function(project)
      return project.checking
    end)
    if not checking or vim.uv.now() > deadline then
      return response
    end
  end
end

local function report_projects(client)
  local response = list_projects(client)
  if not response or response.err then
    local cause = response and response.err.message or 'it did not answer'
    return vim.health.error('The server could not list the projects: ' .. cause, 'See :Chesterton log.')
  end
  for _, project in ipairs(response.result.projects) do
    local folder = vim.fn.fnamemodify(vim.uri_to_fname(project.uri), ':~')
    if project.error then
      vim.health.error(('%s cannot be checked: %s'):format(folder, project.error))
    elseif project.checking then
      vim.health.info(folder .. ' is still being checked.')
    elseif project.hasLog then
      vim.health.ok(('%s: errors %d, warnings %d'):format(folder, project.errors, project.warnings))
    else
      vim.health.info(folder .. ' has no log yet. Start one with :Chesterton record or :Chesterton init.')
    end
  end
end

local function report_server()
  local attach, server = require('chesterton.attach'), require('chesterton.server')
  local missing = attach.missing_server()
  if missing then
    return vim.health.error(missing, 'Put it on PATH, or give setup() its full path in `cmd`.')
  end
  local client, problem = server.running(), nil
  if not client and not attach.root_of(vim.fn.getcwd()) then
    return vim.health.info('The server is installed. It starts when a file of a project is opened.')
  elseif not client then
    client, problem = server.connect()
  end
  if not client then
    return vim.health.error(('Nothing is checked: %s'):format(problem))
  end
  local cmd = client.config.cmd
  local program = type(cmd) == 'table' and ' from ' .. vim.fn.exepath(cmd[1]) or ''
  vim.health.ok(('Server %s is running%s'):format(client.server_info and client.server_info.version, program))
  report_projects(client)
end

function M.check()
  vim.health.start('Chesterton')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  if require('chesterton.attach').is_enabled() then
    vim.health.ok('The plugin is enabled')
  else
    vim.health.warn('The plugin is not enabled.', "Call require('chesterton').setup() in your configuration.")
  end
  if vim.fn.executable('git') == 0 then
    vim.health.warn('`git` was not found, so changes cannot be compared with the last commit.')
  end
  report_server()
end

return M

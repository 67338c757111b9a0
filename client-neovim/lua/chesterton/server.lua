-- Sends the server's commands, which docs/protocol.md describes.

local attach = require('chesterton.attach')
local ui = require('chesterton.ui')

local M = {}

local START_MS = 20000
local STOP_MS = 3000

---@param bufnr? integer Only if it is attached to this buffer.
---@return vim.lsp.Client?
function M.running(bufnr)
  return vim.iter(vim.lsp.get_clients({ name = 'chesterton', bufnr = bufnr })):find(function(client)
    return not client:is_stopped()
  end)
end

--- The server, started if need be, and the URI that tells it which project is meant: the current file's, else
--- the working folder's.
---@param anywhere? boolean Takes a working folder that is no project yet.
---@return vim.lsp.Client? client
---@return string uri_or_problem
function M.connect(anywhere)
  local bufnr, folder = vim.api.nvim_get_current_buf(), vim.fn.getcwd()
  local file_root = attach.root_of_buffer(bufnr)
  local root = file_root or attach.root_of(folder) or (anywhere and folder)
  if not root then
    return nil, 'this is no project. Open a file in a git repository, or run :Chesterton init.'
  end
  local problem = not M.running() and attach.missing_server()
  if problem then
    return nil, problem
  end
  local client = attach.start(root, file_root and bufnr)
  vim.wait(START_MS, function()
    return not client or client.initialized or client:is_stopped()
  end, 10)
  if not (client and client.initialized) then
    return nil, 'the server did not start. :Chesterton log says why.'
  end
  if file_root then
    return client, vim.uri_from_bufnr(bufnr)
  end
  -- With none of its files open, the server may not know this project yet.
  local uri = vim.uri_from_fname(root)
  client:notify(
    'workspace/didChangeWorkspaceFolders',
    { event = { added = { { uri = uri, name = root } }, removed = {} } }
  )
  return client, uri
end

---@param name string
---@param argument table
---@return lsp.ExecuteCommandParams
function M.params(name, argument)
  return { command = 'chesterton.' .. name, arguments = { argument } }
end

--- A failure is shown to the user, and `on_result` is then not called.
---@param client vim.lsp.Client
---@param name string
---@param argument table
---@param on_result fun(result: any)
function M.execute(client, name, argument, on_result)
  local sent = client:request('workspace/executeCommand', M.params(name, argument), function(err, result)
    if err then
      ui.fail(err.message)
    else
      on_result(result)
    end
  end)
  if not sent then
    ui.fail('the server has stopped. Run :Chesterton restart.')
  end
end

--- Runs a command on the current project.
---@param name string
---@param argument table
---@param on_result fun(result: any, uri: string)
function M.ask(name, argument, on_result)
  local client, uri_or_problem = M.connect(name == 'init')
  if not client then
    return ui.fail(uri_or_problem)
  end
  M.execute(client, name, vim.tbl_extend('keep', argument, { uri = uri_or_problem }), function(result)
    on_result(result, uri_or_problem)
  end)
end

function M.restart()
  local client = M.running()
  if client then
    local function gone()
      return vim.lsp.get_client_by_id(client.id) == nil
    end
    client:stop()
    if not vim.wait(STOP_MS, gone, 10) then
      client:stop(true)
      vim.wait(STOP_MS, gone, 10)
    end
  end
  attach.all_buffers()
  local started, problem = M.connect()
  if started then
    ui.say('restarted.')
  else
    ui.fail(problem)
  end
end

return M

-- Keeps signs and lenses current in the buffers that are on screen.

local config = require('chesterton.config')
local lenses = require('chesterton.lenses')
local server = require('chesterton.server')
local signs = require('chesterton.signs')

local M = {}

local SETTLE_MS = 100

local group = vim.api.nvim_create_augroup('chesterton.decorations', {})
local timer = assert(vim.uv.new_timer())

--- An answer about text that has changed since is dropped: the change brings a refresh of its own.
local function request(client, bufnr, method, params, on_result)
  local tick = vim.b[bufnr].changedtick
  client:request(method, params, function(err, result)
    if not err and client.attached_buffers[bufnr] and vim.b[bufnr].changedtick == tick then
      on_result(result)
    end
  end, bufnr)
end

local function refresh(client, bufnr)
  local document = { uri = vim.uri_from_bufnr(bufnr) }
  if config.options.signs then
    request(client, bufnr, 'workspace/executeCommand', server.params('marks', document), function(result)
      signs.draw(bufnr, result.marks)
    end)
  end
  if config.options.lenses then
    request(client, bufnr, 'textDocument/codeLens', { textDocument = document }, function(result)
      lenses.draw(client, bufnr, result or {})
    end)
  end
end

local function refresh_visible()
  local client = server.running()
  for bufnr in pairs(client and client.attached_buffers or {}) do
    if #vim.fn.win_findbuf(bufnr) > 0 then
      refresh(client, bufnr)
    end
  end
end

function M.refresh_soon()
  timer:start(SETTLE_MS, 0, vim.schedule_wrap(refresh_visible))
end

--- By default Neovim shows a diagnostic as a sign and an underline, and deleted code has nothing to underline.
local function show_messages(client)
  local everywhere = vim.diagnostic.config() or {}
  if not (everywhere.virtual_text or everywhere.virtual_lines) then
    vim.diagnostic.config({ virtual_text = true }, vim.lsp.diagnostic.get_namespace(client.id))
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.attach(client, bufnr)
  if config.options.virtual_text then
    show_messages(client)
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = bufnr })
  vim.api.nvim_create_autocmd(
    { 'BufWinEnter', 'BufReadPost', 'TextChanged', 'InsertLeave' },
    { group = group, buffer = bufnr, callback = M.refresh_soon }
  )
  M.refresh_soon()
end

---@param bufnr integer
function M.detach(bufnr)
  vim.api.nvim_clear_autocmds({ group = group, buffer = bufnr })
  signs.clear(bufnr)
  lenses.clear(bufnr)
end

return M

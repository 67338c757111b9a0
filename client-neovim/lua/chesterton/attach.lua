-- Decides which buffers the server sees, and starts it.

local ui = require('chesterton.ui')

local M = {}

local ROOT_MARKERS = { 'chesterton.toml', '.git' }
local LOG_NAMES = { 'decision_log.md', 'decisions.md', 'failures.md', 'lessons.md', '决策日志.md' }

--- The nearest folder with settings or a repository, else the nearest with a log.
---@param folder string
---@return string?
function M.root_of(folder)
  local search = { path = folder, upward = true }
  local marker = vim.fs.find(ROOT_MARKERS, search)[1]
    or vim.fs.find(function(name)
      return vim.list_contains(LOG_NAMES, name:lower())
    end, search)[1]
  return marker and vim.fs.dirname(marker)
end

---@param bufnr integer
---@return string?
function M.root_of_buffer(bufnr)
  local path = vim.fs.normalize(vim.api.nvim_buf_get_name(bufnr), { expand_env = false })
  local is_file = path ~= '' and vim.bo[bufnr].buftype == '' and vim.startswith(vim.uri_from_bufnr(bufnr), 'file:')
  if is_file and not path:find('/.git/', 1, true) and vim.fn.isdirectory(path) == 0 then
    return M.root_of(vim.fs.dirname(vim.fn.resolve(path)))
  end
end

function M.is_enabled()
  if vim.lsp.is_enabled then
    return vim.lsp.is_enabled('chesterton')
  end
  -- Before 0.11.2 there is no public way to ask.
  return vim.lsp._enabled_configs.chesterton ~= nil
end

--- Why the server cannot be started, if so.
---@return string?
function M.missing_server()
  local cmd = vim.lsp.config.chesterton.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return ('`%s` was not found, so nothing is checked. See :help chesterton-install.'):format(cmd[1])
  end
end

--- Starts the server unless it runs, and attaches the buffer if one is given.
---@param root string
---@param bufnr? integer
---@return vim.lsp.Client?
function M.start(root, bufnr)
  local config = vim.tbl_extend('force', vim.deepcopy(vim.lsp.config.chesterton), { root_dir = root })
  local id = vim.lsp.start(config, { bufnr = bufnr, attach = bufnr ~= nil, reuse_client = config.reuse_client })
  return id and vim.lsp.get_client_by_id(id)
end

---@param bufnr integer
function M.buffer(bufnr)
  if not (vim.api.nvim_buf_is_loaded(bufnr) and M.is_enabled()) then
    return
  end
  local config = assert(vim.lsp.config.chesterton)
  if config.filetypes and not vim.list_contains(config.filetypes, vim.bo[bufnr].filetype) then
    return
  end
  local function start_in(root)
    local problem = M.missing_server()
    if problem then
      ui.warn_once(problem)
    else
      M.start(root, bufnr)
    end
  end
  -- Through the configuration, where a user may have narrowed which buffers count.
  if type(config.root_dir) == 'function' then
    config.root_dir(bufnr, start_in)
  elseif M.root_of_buffer(bufnr) then
    start_in(config.root_dir)
  end
end

function M.all_buffers()
  vim.iter(vim.api.nvim_list_bufs()):each(M.buffer)
end

--- Neovim gives 'omnifunc' to the first server that attaches. Ours completes too little to replace a filetype's own.
---@param bufnr integer
function M.keep_omnifunc(bufnr)
  local filetype = vim.bo[bufnr].filetype
  local alone = #vim.lsp.get_clients({ bufnr = bufnr, method = 'textDocument/completion' }) == 1
  if alone and filetype ~= '' and filetype ~= 'markdown' and vim.bo[bufnr].omnifunc == 'v:lua.vim.lsp.omnifunc' then
    local own = vim.filetype.get_option(filetype, 'omnifunc') --[[@as string]]
    if own ~= '' then
      vim.bo[bufnr].omnifunc = own
    end
  end
end

return M

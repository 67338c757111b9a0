local M = {}

--- Turns Chesterton on for every file of a project. See `:help chesterton-options`.
---@param options? chesterton.Options
function M.setup(options)
  local ui = require('chesterton.ui')
  if vim.fn.has('nvim-0.11') == 0 then
    return ui.fail('Neovim 0.11 or later is needed.')
  end
  local config = require('chesterton.config')
  for _, problem in ipairs(config.set(options or {})) do
    ui.fail(problem)
  end
  if config.options.cmd then
    vim.lsp.config('chesterton', { cmd = config.options.cmd })
  end
  -- A plugin manager may put this subfolder on 'runtimepath' only after plugins were loaded.
  vim.cmd.runtime('plugin/chesterton.lua')
  vim.lsp.enable('chesterton')
  vim.schedule(require('chesterton.attach').all_buffers)
end

return M

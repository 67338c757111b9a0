local attach = require('chesterton.attach')
local decorations = require('chesterton.decorations')

---@type vim.lsp.Config
return {
  -- Never a program from the project's own folders: opening a repository must run none of its code.
  cmd = { 'chesterton', 'serve' },
  root_dir = function(bufnr, on_dir)
    local root = attach.root_of_buffer(bufnr)
    if root then
      on_dir(root)
    end
  end,
  -- One server follows every project. With one for each, a nested project's findings would come twice.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  init_options = { notifyUpdates = true },
  commands = require('chesterton.actions'),
  handlers = { ['chesterton/didUpdate'] = decorations.refresh_soon },
}

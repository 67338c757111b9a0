if vim.g.loaded_chesterton or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_chesterton = true

vim.api.nvim_create_user_command('Chesterton', function(call)
  require('chesterton.command').run(call)
end, {
  desc = 'Record and look up the decisions behind the code',
  nargs = '*',
  range = true,
  complete = function(lead, line, column)
    return require('chesterton.command').complete(lead, line:sub(1, column))
  end,
})

local group = vim.api.nvim_create_augroup('chesterton', {})

-- `vim.lsp.enable` waits for a filetype, which CODEOWNERS or a script with no extension never gets.
vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile', 'BufFilePost', 'BufWritePost' }, {
  group = group,
  callback = vim.schedule_wrap(function(event)
    require('chesterton.attach').buffer(event.buf)
  end),
})

-- These are no `on_attach`, which a user's own would replace.
local function on_our_client(name, callback)
  vim.api.nvim_create_autocmd(name, {
    group = group,
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == 'chesterton' then
        callback(client, event.buf)
      end
    end,
  })
end

on_our_client('LspAttach', function(client, bufnr)
  require('chesterton.attach').keep_omnifunc(bufnr)
  require('chesterton.decorations').attach(client, bufnr)
end)
on_our_client('LspDetach', function(_, bufnr)
  require('chesterton.decorations').detach(bufnr)
end)

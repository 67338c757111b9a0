-- A second language server for Python, with a hover, a diagnostic and a lens that nobody asked to see.

local first_line = { start = { line = 0, character = 0 }, ['end'] = { line = 0, character = 1 } }
local answers = {
  initialize = { capabilities = { textDocumentSync = 1, hoverProvider = true, codeLensProvider = {} } },
  ['textDocument/hover'] = { contents = 'other hover' },
  ['textDocument/codeLens'] = { { range = first_line, command = { title = 'other lens', command = 'other' } } },
}

local function serve(editor)
  return {
    request = function(method, _, reply)
      vim.schedule(function()
        reply(nil, answers[method])
      end)
      return true, 1
    end,
    notify = function(method, params)
      if method == 'textDocument/didOpen' then
        editor.notification('textDocument/publishDiagnostics', {
          uri = params.textDocument.uri,
          diagnostics = { { range = first_line, message = 'other message', code = 'other-code' } },
        })
      end
      return true
    end,
    is_closing = function()
      return false
    end,
    terminate = function() end,
  }
end

vim.lsp.config('other', { cmd = serve, filetypes = { 'python' } })
vim.lsp.enable('other')

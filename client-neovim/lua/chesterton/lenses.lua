-- Shows our lenses alone. Neovim's own switch would turn on those of every other server in the buffer too.

local M = {}

local namespace = vim.api.nvim_create_namespace('chesterton.lenses')

---@param bufnr integer
function M.clear(bufnr)
  vim.api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
end

local function draw_at_line_ends(bufnr, lenses)
  local titles_by_line = vim.defaulttable()
  for _, lens in ipairs(lenses) do
    table.insert(titles_by_line[lens.range.start.line], lens.command.title)
  end
  for line, titles in pairs(titles_by_line) do
    vim.api.nvim_buf_set_extmark(bufnr, namespace, line, 0, {
      virt_text = { { table.concat(titles, ' | '), 'LspCodeLens' } },
      hl_mode = 'combine',
      strict = false,
    })
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param lenses lsp.CodeLens[]
function M.draw(client, bufnr, lenses)
  M.clear(bufnr)
  if vim.fn.has('nvim-0.12') == 0 then
    -- Here `vim.lsp.codelens.run()` knows only the lenses that Neovim keeps.
    ---@diagnostic disable: deprecated
    vim.lsp.codelens.save(lenses, bufnr, client.id)
    vim.lsp.codelens.display(lenses, bufnr, client.id)
    ---@diagnostic enable: deprecated
  elseif not vim.lsp.codelens.is_enabled({ bufnr = bufnr, client_id = client.id }) then
    draw_at_line_ends(bufnr, lenses)
  end
end

return M

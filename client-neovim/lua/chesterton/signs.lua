-- Marks protected and governed code in the sign column.

local M = {}

-- Under the signs of diagnostics and of the usual git plugins, which say what is happening now.
local PRIORITY = 5

local namespace = vim.api.nvim_create_namespace('chesterton.signs')

vim.api.nvim_set_hl(0, 'ChestertonProtected', { default = true, link = 'DiagnosticSignWarn' })
vim.api.nvim_set_hl(0, 'ChestertonGoverned', { default = true, link = 'DiagnosticSignInfo' })

---@param bufnr integer
function M.clear(bufnr)
  vim.api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
end

---@param bufnr integer
---@param marks {range: lsp.Range, protected: boolean}[]
function M.draw(bufnr, marks)
  M.clear(bufnr)
  local last_line = vim.api.nvim_buf_line_count(bufnr) - 1
  local taken = {}
  local function sign(first, last, text, highlight, priority)
    local key = ('%d %d %s'):format(first, last, text)
    if first <= math.min(last, last_line) and not taken[key] then
      taken[key] = true
      vim.api.nvim_buf_set_extmark(bufnr, namespace, first, 0, {
        end_row = math.min(last, last_line),
        sign_text = text,
        sign_hl_group = highlight,
        priority = priority,
      })
    end
  end
  for _, mark in ipairs(marks) do
    local first, stop = mark.range.start.line, mark.range['end']
    if mark.protected then
      sign(first, first, '◆', 'ChestertonProtected', PRIORITY)
      sign(first + 1, stop.line - (stop.character == 0 and 1 or 0), '┊', 'ChestertonProtected', PRIORITY - 2)
    else
      sign(first, first, '◇', 'ChestertonGoverned', PRIORITY - 1)
    end
  end
end

return M

-- The part of the buffer that a command is about, as an LSP range.

local M = {}

---@param line integer From 1.
---@param byte integer From 0. Past the end means the end.
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Position
local function position(line, byte, encoding)
  local text = vim.fn.getline(line)
  return { line = line - 1, character = vim.str_utfindex(text, encoding, math.min(byte, #text)) }
end

---@param encoding 'utf-8'|'utf-16'|'utf-32'
function M.cursor(encoding)
  return position(vim.fn.line('.'), vim.fn.col('.') - 1, encoding)
end

--- Ends Visual mode, which sets the marks of the selection. A `<Cmd>` mapping runs without leaving it.
---@return boolean was_visual
function M.leave_visual()
  local visual = vim.fn.mode():match('^[vV\22]') ~= nil
  if visual then
    vim.cmd('normal! \27')
  end
  return visual
end

--- The selection, else the command's lines, else the cursor.
---@param call {range: integer, line1: integer, line2: integer}
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range
function M.range(call, encoding)
  local first, last = call.line1, call.line2
  if M.leave_visual() then
    first, last = vim.fn.line("'<"), vim.fn.line("'>")
  elseif call.range == 0 then
    return { start = M.cursor(encoding), ['end'] = M.cursor(encoding) }
  end
  local from, to = 0, math.huge
  if vim.fn.visualmode() == 'v' and first == vim.fn.line("'<") and last == vim.fn.line("'>") then
    -- Knows 'selection', and where a wide last character ends.
    local region = vim.fn.getregionpos(vim.fn.getpos("'<"), vim.fn.getpos("'>"), { type = 'v' })
    from, to = math.max(region[1][1][3] - 1, 0), region[#region][2][3]
    last = region[#region][2][2]
  end
  return { start = position(first, from, encoding), ['end'] = position(last, to, encoding) }
end

return M

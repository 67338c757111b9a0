-- Lets a test run Lua in a live Neovim: a line of JSON in, a line of JSON out. Keys and prompts stay the real ones.

_G.notices = {}
local notify = vim.notify
vim.notify = function(message, ...)
  table.insert(_G.notices, message)
  notify(message, ...)
end

-- The real list is still shown. Without a screen, this is the only way to learn the number to type.
local inputlist = vim.fn.inputlist
vim.fn.inputlist = function(lines)
  _G.menu = lines
  local number = inputlist(lines)
  _G.menu = nil
  return number
end

local function answer(channel, line)
  local request = vim.json.decode(line)
  local ok, result = pcall(function()
    return assert(loadstring(request.code))(unpack(request.arguments))
  end)
  vim.fn.chansend(channel, vim.json.encode({ ok = ok, result = result }) .. '\n')
end

local pending = ''
vim.fn.stdioopen({
  on_stdin = function(channel, pieces)
    if #pieces == 1 and pieces[1] == '' then
      os.exit(1) -- The test is gone.
    end
    pieces[1] = pending .. pieces[1]
    pending = table.remove(pieces)
    for _, line in ipairs(pieces) do
      vim.schedule(function()
        answer(channel, line)
      end)
    end
  end,
})

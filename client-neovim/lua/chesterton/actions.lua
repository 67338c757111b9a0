-- The commands of code actions and lenses that are done here, where the server could neither prompt nor offer a choice.

local record = require('chesterton.record')
local selection = require('chesterton.selection')
local ui = require('chesterton.ui')

local function show_entries(_, argument)
  ui.select('Open', argument.entries, function(entry)
    return entry.id .. ': ' .. entry.title
  end, ui.open_entry)
end

local function show_places(client, argument)
  if #argument.places == 0 then
    ui.say('this entry covers no file.')
  else
    ui.quickfix('places', vim.lsp.util.locations_to_items(argument.places, client.offset_encoding))
  end
end

local function start_typing_reason(client, argument)
  local line = argument.position.line + 1
  ui.open_file(argument.uri)
  local text = vim.fn.getline(line)
  local byte = vim.str_byteindex(text, client.offset_encoding, argument.position.character, false)
  vim.fn.cursor(line, byte + 1)
  vim.cmd('normal! zv')
  -- In Normal mode the cursor cannot stand past the last character.
  vim.cmd.startinsert({ bang = byte >= #text })
end

---@param action fun(client: vim.lsp.Client, argument: table)
local function command(action)
  return function(call, context)
    selection.leave_visual()
    action(assert(vim.lsp.get_client_by_id(context.client_id)), call.arguments[1])
  end
end

return {
  ['chesterton.recordDecision'] = command(record.decision),
  ['chesterton.recordFailure'] = command(record.failure),
  ['chesterton.recordNote'] = command(record.note),
  ['chesterton.openEntry'] = command(function(_, entry)
    ui.open_entry(entry)
  end),
  ['chesterton.showEntries'] = command(show_entries),
  ['chesterton.showPlaces'] = command(show_places),
  ['chesterton.afterFix'] = command(start_typing_reason),
}

-- The project's memory: the brief, checkpoints and recall.

local attach = require('chesterton.attach')
local record = require('chesterton.record')
local server = require('chesterton.server')
local ui = require('chesterton.ui')

local M = {}

local function lines_of(text)
  return vim.split(text, '\r?\n', { trimempty = true })
end

--- JSON's null arrives as nil or as vim.NIL, depending on the version of Neovim.
local function text_or_nil(value)
  return type(value) == 'string' and value ~= '' and value or nil
end

function M.brief()
  server.ask('brief', {}, function(result)
    ui.page('brief', lines_of(result.text))
  end)
end

---@param conclusion? string
function M.checkpoint(conclusion)
  if not conclusion then
    return ui.input('Conclusion (may be empty)', nil, M.checkpoint)
  end
  server.ask('checkpoint', { conclusion = text_or_nil(conclusion) }, function(result)
    record.reload()
    ui.say(('saved checkpoint %s.'):format(result.id))
  end)
end

local function show_hits(query, hits)
  local lines, hit_at = { '# Recall: ' .. query, '', '<Enter> opens the record under the cursor, and q closes.' }, {}
  for _, hit in ipairs(hits) do
    local place = text_or_nil(hit.uri) and ('`%s:%d`'):format(ui.path_of(hit.uri), hit.line + 1)
    local origin = vim.tbl_filter(text_or_nil, { place or hit.id, hit.date or '', hit.source or '' })
    local first = #lines + 3
    vim.list_extend(lines, { '', '---', table.concat(origin, ' · '), '' })
    vim.list_extend(lines, lines_of(hit.text))
    for line = first, #lines do
      hit_at[line] = place and hit
    end
  end
  vim.keymap.set('n', '<CR>', function()
    local hit = hit_at[vim.fn.line('.')]
    if hit then
      ui.open_entry(hit)
    end
  end, { buffer = ui.page('recall', lines), desc = 'Open the record' })
  vim.fn.cursor(6, 1)
end

---@param query? string
function M.recall(query)
  if not query then
    return ui.input('Recall', nil, M.recall)
  elseif query == '' then
    return
  end
  server.ask('recall', { query = query }, function(result)
    if #result.entries == 0 then
      ui.say(('nothing recorded matches "%s".'):format(query))
    else
      show_hits(query, result.entries)
    end
  end)
end

---@param language? string
function M.init(language)
  server.ask('init', { language = language }, function(result)
    attach.all_buffers()
    if #result.created == 0 then
      return ui.say('every file is there already.')
    end
    ui.quickfix(
      'created files',
      vim.tbl_map(function(uri)
        return { filename = vim.uri_to_fname(uri), lnum = 1, text = 'created' }
      end, result.created)
    )
  end)
end

return M

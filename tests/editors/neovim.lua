-- Drives editors/neovim/dflint.lua in a headless Neovim, on a copy of the demo factory.
local folder = vim.fn.tempname() .. ' é'
assert(vim.system({ 'cp', '-R', 'corpus/demo', folder }):wait().code == 0)
vim.g.dflint_path = assert(vim.env.DFLINT)
vim.cmd('filetype on')
-- As notification plugins do, this returns a handle.
local notify = vim.notify
vim.notify = function(...) return { notify(...) } end
dofile('editors/neovim/dflint.lua')

local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 20), 'timed out waiting for ' .. what)
end

local function finding(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(each)
    return each.code == rule
  end)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function go_to_warning(file, rule, underlined)
  vim.cmd.edit({ vim.fn.fnameescape(folder .. '/' .. file), bang = true })
  wait_for(rule, function() return finding(rule) ~= nil end)
  local at = finding(rule)
  local actual = vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1]
  assert(actual == underlined, 'underlined: ' .. actual)
  assert(at.severity == vim.diagnostic.severity.WARN)
  vim.api.nvim_win_set_cursor(0, { at.lnum + 1, at.col })
end

local function apply_quick_fix(title, rule)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, title) end,
  })
  wait_for(rule .. ' to go', function() return finding(rule) == nil end)
end

go_to_warning('dataflow/Orders.json', 'sort-before-join', 'sort(asc(CustomerId, true))')
vim.cmd.DflintRule()
local page = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
assert(text(page):find('Why it matters', 1, true), 'no rule page')
apply_quick_fix('Remove sort', 'sort-before-join')
assert(text(0):find('"Customers, PaidLines join(', 1, true) and not text(0):find('ByCustomer'))

assert(finding('single-partition'), 'the other warning must stay')
vim.cmd('edit!')
wait_for('the warning to return', function() return finding('sort-before-join') ~= nil end)
vim.cmd.DflintFixAll()
assert(not text(0):find('ByCustomer') and vim.json.decode(text(0)).name == 'Orders')
assert(text(0):find('partitionBy'), 'an unsafe fix was applied')

vim.cmd('edit!')
wait_for('the warning to return', function() return finding('sort-before-join') ~= nil end)
vim.api.nvim_win_set_cursor(0, { finding('sort-before-join').lnum + 1, finding('sort-before-join').col })
vim.cmd.DflintScript()
wait_for('a finding in the script', function() return finding('sort-before-join') ~= nil end)
local function saved() return vim.fn.readblob(folder .. '/dataflow/Orders.json') end
local original = saved()
assert(vim.bo.filetype == 'dfs' and not text(0):find('scriptLines'))
vim.cmd.write()
assert(saved() == original, 'an unchanged script changed its file')
apply_quick_fix('Remove sort', 'sort-before-join')
vim.cmd.write()
assert(not vim.bo.modified and not saved():find('ByCustomer') and vim.json.decode(saved()))
assert(vim.uv.fs_copyfile('corpus/demo/dataflow/Orders.json', folder .. '/dataflow/Orders.json'))
vim.api.nvim_buf_set_lines(0, 0, 0, true, { '// mine' })
vim.cmd.write()
assert(vim.bo.modified and saved() == original, 'a changed file was overwritten')

vim.fn.writefile({ 'workspace { model {} }' }, folder .. '/other.dsl')
vim.cmd.edit({ vim.fn.fnameescape(folder .. '/other.dsl'), bang = true })
assert(vim.bo.filetype ~= 'dfs')

-- The characters before the sort have different lengths in UTF-8 and UTF-16.
vim.fn.writefile({
  'source(output(a as integer)) ~> Left',
  'source(output(b as integer)) ~> Right',
  '/* é😀 */ Left sort(asc(a, true)) ~> Sorted',
  "Sorted, Right join(a == b, joinType:'inner') ~> Joined",
  'Joined sink() ~> Out',
}, folder .. '/raw.dsl')
go_to_warning('raw.dsl', 'sort-before-join', 'sort(asc(a, true))')
apply_quick_fix('Unsafe: Remove sort', 'sort-before-join')
assert(text(0):find('Left, Right join(', 1, true))

-- Windows looks in the current folder first, as a PATH that starts with "." does here.
vim.fn.writefile({ '#!/bin/sh', 'touch planted-ran' }, folder .. '/dflint')
vim.fn.setfperm(folder .. '/dflint', 'rwx------')
for _, client in ipairs(vim.lsp.get_clients()) do
  client:stop(true)
end
wait_for('the server to stop', function() return #vim.lsp.get_clients() == 0 end)
vim.g.dflint_path, vim.env.PATH = nil, '.::' .. vim.fs.dirname(vim.env.DFLINT) .. ':' .. vim.env.PATH
dofile('editors/neovim/dflint.lua')
vim.fn.chdir(folder)
vim.cmd('%bwipeout!')
go_to_warning('raw.dsl', 'sort-before-join', 'sort(asc(a, true))')
assert(not vim.uv.fs_stat('planted-ran'), "the repository's own program was run")

vim.fn.delete(folder, 'rf')
io.write(('Neovim %s: passed\n'):format(tostring(vim.version())))

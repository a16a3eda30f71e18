-- dflint for Neovim 0.11 or later. Copy this file into the plugin/ folder of your configuration.
-- Set vim.g.dflint_path in init.lua if dflint is not on PATH.

-- Other languages use .dsl too, so only a file with the end of a step in it is taken.
local function dsl_type(_, buffer)
  local text = buffer and table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n') or ''
  return text:find('%)%s*~>') and 'dfs' or nil
end

vim.filetype.add({ extension = { dfs = 'dfs', mdf = 'json' }, pattern = { ['.*%.dsl'] = dsl_type } })

vim.api.nvim_create_autocmd('Syntax', {
  pattern = 'dfs',
  callback = function()
    vim.cmd([[
      syntax match Function /\w\+\ze\s*(/
      syntax match Identifier /\$\w\+/
      syntax match Number /\<\d\+\>/
      syntax match Type /\~>\s*\w*/
      syntax region String start=/\z(['"]\)/ skip=/\\./ end=/\z1/
      syntax region Comment start=+/\*+ end=+\*/+
      syntax match Comment +//.*+
    ]])
  end,
})

-- Windows would look for a bare name in the current folder first, and a relative path would lead
-- into whatever repository is open, so only an absolute path is ever run.
local function find_program()
  local is_windows = vim.fn.has('win32') == 1
  local name = vim.fs.normalize(vim.g.dflint_path or 'dflint')
  local files = { name }
  if not name:find('/') then
    local folders = vim.split(vim.env.PATH or '', is_windows and ';' or ':')
    files = vim.tbl_map(function(folder)
      return folder ~= '' and (is_windows and folder:gsub('"', '') or folder) .. '/' .. name or ''
    end, folders)
  end
  return vim.iter(files):find(function(file)
    return vim.fn.isabsolutepath(file) == 1 and vim.fn.executable(file) == 1
  end)
end

vim.lsp.config('dflint', {
  cmd = function(dispatchers)
    return vim.lsp.rpc.start({ vim.fn.exepath(find_program()), 'server' }, dispatchers)
  end,
  filetypes = { 'dfs', 'json', 'jsonc' },
  -- A script's buffer joins the client of its JSON file.
  root_dir = function(buffer, start)
    if not find_program() then
      vim.notify_once('dflint was not found. Set vim.g.dflint_path to its absolute path.', vim.log.levels.WARN)
    elseif not vim.startswith(vim.api.nvim_buf_get_name(buffer), 'dflint-script:') then
      start(vim.fs.root(buffer, { '.git', '.dflint.json' }))
    end
  end,
})
vim.lsp.enable('dflint')

local script_client -- the one that last named a script

-- Returns nothing, whatever a plugin's vim.notify returns.
local function warn(message)
  vim.notify(message, vim.log.levels.WARN)
end

local function ask(method, parameters)
  local client = vim.lsp.get_clients({ name = 'dflint', bufnr = 0 })[1]
    or vim.lsp.get_clients({ id = vim.b.dflint_client or script_client or -1 })[1]
  if not client then
    return warn('dflint is not running for this buffer.')
  end
  local answer, failure = client:request_sync(method, parameters, 5000, 0)
  if not answer or answer.err then
    return warn('dflint: ' .. tostring(answer and answer.err.message or failure))
  end
  return answer.result, client
end

-- Waits for the edits, so that it can run just before a write.
vim.api.nvim_create_user_command('DflintFixAll', function()
  local start = { line = 0, character = 0 }
  local actions, client = ask('textDocument/codeAction', {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = { start = start, ['end'] = start },
    context = { diagnostics = {}, only = { 'source.fixAll.dflint' } },
  })
  for _, action in ipairs(actions or {}) do
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  end
end, { desc = 'Apply all safe dflint fixes' })

vim.api.nvim_create_user_command('DflintRule', function()
  local finding = vim.iter(vim.diagnostic.get(0, { lnum = vim.fn.line('.') - 1 })):find(function(each)
    return each.source == 'dflint'
  end)
  if not finding then
    return vim.notify('dflint has no finding on this line.')
  end
  local page = ask('workspace/textDocumentContent', { uri = finding.user_data.lsp.codeDescription.href })
  if page then
    vim.lsp.util.open_floating_preview(vim.split(page.text, '\n'), 'markdown', { focus_id = 'dflint' })
  end
end, { desc = 'Explain the dflint finding on this line' })

vim.api.nvim_create_user_command('DflintScript', function()
  local client = vim.lsp.get_clients({ name = 'dflint', bufnr = 0 })[1]
  local found = ask('dflint/scriptOf', vim.lsp.util.make_position_params(0, client and client.offset_encoding or 'utf-16'))
  if found then
    script_client = client.id
    vim.lsp.util.show_document(found, client.offset_encoding, { focus = true })
  end
end, { desc = 'Open this data flow as script' })

vim.api.nvim_create_autocmd('BufReadCmd', {
  pattern = 'dflint-script://*',
  callback = function(event)
    local saved, client = ask('dflint/readScript', { uri = vim.uri_from_bufnr(event.buf) })
    if not saved then
      return
    end
    local options = vim.bo[event.buf]
    local levels = options.undolevels
    options.swapfile, options.undolevels = false, -1
    vim.api.nvim_buf_set_lines(event.buf, 0, -1, false, vim.split(saved.script:sub(1, -2), '\n'))
    options.undolevels, options.modified, options.buftype = levels, false, 'acwrite'
    options.filetype = 'dfs'
    vim.b[event.buf].dflint_revision, vim.b[event.buf].dflint_client = saved.revision, client.id
    vim.lsp.buf_attach_client(event.buf, client.id)
  end,
})

vim.api.nvim_create_autocmd('BufWriteCmd', {
  pattern = 'dflint-script://*',
  callback = function(event)
    local saved = ask('dflint/writeScript', {
      uri = vim.uri_from_bufnr(event.buf),
      script = table.concat(vim.api.nvim_buf_get_lines(event.buf, 0, -1, false), '\n') .. '\n',
      revision = vim.b[event.buf].dflint_revision,
    })
    if saved then
      vim.b[event.buf].dflint_revision, vim.bo[event.buf].modified = saved.revision, false
      vim.schedule(vim.cmd.checktime)
    end
  end,
})

vim.api.nvim_create_user_command('DflintGraph', function()
  local graph = ask('dflint/graph', { textDocument = vim.lsp.util.make_text_document_params() })
  if graph then
    local file = vim.fn.tempname() .. '.svg'
    vim.fn.writefile(vim.split(graph.svg, '\n'), file)
    vim.ui.open(file)
  end
end, { desc = "Show the graph of this script in the system's viewer" })

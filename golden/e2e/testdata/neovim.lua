-- Edits a pack in Neovim with its own client, as a designer would. The test puts the
-- lines from docs/editors.md before this script, and runs it in the pack's folder.

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

local function buffer()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

local function has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V]] .. text, "c") > 0, text .. " is not in the buffer")
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function ask(method, params)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  params = params or vim.lsp.util.make_position_params(0, client.offset_encoding)
  local answer = assert(client:request_sync(method, params, 60000, vim.api.nvim_get_current_buf()))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

local function await_hint(label)
  await("the hint " .. label, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.label == label
    end)
  end)
end

local status
vim.lsp.config("gearc", { on_exit = function(code) status = code end })
vim.cmd.edit("items.gear")
assert(vim.bo.filetype == "gear" and vim.bo.fileformat == "dos")
await_hint("= 4 lb")

-- A mistake after an accent and an emoji, in text that is not saved, and its quick fix.
vim.cmd([[%s/price: sword/prise: sword/]])
await("an error", function() return #errors() == 1 end)
local mistake = errors()[1]
assert(vim.api.nvim_buf_get_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})[1] == "prise")
go_to("prise")
vim.lsp.buf.code_action({ apply = true })
await("the fix", function() return #errors() == 0 and not buffer():find("prise") end)

go_to("oza")
has(ask("textDocument/hover").contents.value, "6 lb")

vim.api.nvim_buf_set_lines(0, -1, -1, false, { "armor cap {", "  rigid: [sk" })
vim.fn.cursor(vim.fn.line("$"), 12)
local items = ask("textDocument/completion").items
assert(items[1].label == "skull", vim.inspect(items))
vim.api.nvim_buf_set_lines(0, -2, -1, false, { "weight:1 lb;rigid:[skull]", "}" })
vim.lsp.buf.format({ timeout_ms = 60000 })
has(buffer(), "\n  weight: 1 lb")

vim.lsp.get_clients()[1]:notify("workspace/didChangeConfiguration", { settings = { gearc = { variants = { "harsh" } } } })
await_hint("= 5 lb")

go_to([[sword "Sword"]])
vim.lsp.buf.rename("glaive")
await("the rename", function() return buffer():find("carried silver_glaive") ~= nil end)
vim.cmd("silent wall")
has(table.concat(vim.fn.readfile("rules.gear"), "\n"), "change glaive {")

vim.fn.writefile({ "package gear", "#Armor: weight!: <=3" }, "stricter.cue")
await("the schema on the disk", function() return #errors() == 1 end)
has(errors()[1].message, "helm.weight")
vim.fn.delete("stricter.cue")

go_to("impact")
vim.lsp.buf.definition()
await("the core schema", function() return vim.fn.expand("%:t") == "item.cue" end)
has(vim.api.nvim_get_current_line(), "impact?: #Dice")

vim.lsp.get_clients({ bufnr = vim.fn.bufnr("items.gear") })[1]:stop()
await("the server's end", function() return status ~= nil end)
assert(status == 0, "the server ended with " .. status)

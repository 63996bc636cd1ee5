-- Starts `fabledc lsp` for the JSON and TypeScript files of a repo that has a fabled.json.
-- For Neovim 0.7 or later: copy this file to ~/.config/nvim/plugin/.
local clients = {}

vim.api.nvim_create_autocmd("FileType", {
  pattern = { "json", "jsonc", "typescript" },
  callback = function(event)
    local project = vim.fn.findfile("fabled.json", vim.fn.escape(vim.fn.expand("%:p:h"), " ,") .. ";")
    if project == "" then return end
    local root = vim.fn.fnamemodify(project, ":p:h")
    clients[root] = clients[root]
      or vim.lsp.start_client({ name = "fabledc", cmd = { "fabledc", "lsp" }, root_dir = root })
    vim.lsp.buf_attach_client(event.buf, clients[root])
  end,
})

//! A real client, set up as the manual says.

use std::process::Command;

use super::machine;

const SESSION: &str = r#"
vim.cmd.edit("m/insts.td")
local function wait(what, holds) assert(vim.wait(60000, holds, 10), what) end
local function line(number) return vim.fn.getline(number) end
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
wait("no client", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

vim.fn.setline(2, '/* 🦀 */ defm SUB : Alv<"sub">;')
wait("no error", function() return #errors() == 1 end)
print(line(2):sub(errors()[1].col + 1, errors()[1].end_col))
vim.fn.cursor(2, errors()[1].col + 1)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.kind == "quickfix" end })
wait("not mended", function() return #errors() == 0 end)

vim.fn.cursor(1, 6)
vim.lsp.buf.rename("PLUS")
wait("not renamed", function() return line(3):find("PLUS_rr") ~= nil end)
vim.lsp.buf.format({ timeout_ms = 60000 })
print(line(6))

vim.fn.cursor(1, 13)
vim.lsp.buf.definition()
wait("no jump", function() return vim.fn.expand("%:t") == "formats.td" end)
print(line("."))
"#;

#[test]
#[ignore = "needs Neovim 0.11"]
fn neovim_edits_with_the_set_up_of_the_manual() {
    let manual = include_str!("../../../../docs/editors.md");
    let set_up = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let set_up = set_up.replace(
        "\"tdgen\", \"--lsp\"",
        &format!("[[{}]], \"--lsp\"", env!("CARGO_BIN_EXE_tdgen")),
    );
    let project = machine();
    project.write("tdgen.toml", "");
    project.write("session.lua", &format!("vim.cmd('filetype on')\n{set_up}{SESSION}"));
    let mut neovim = Command::new("nvim");
    neovim
        .args(["--clean", "-n", "-l", "session.lua"])
        .env("XDG_STATE_HOME", project.path().join(".state"));
    let output = neovim.current_dir(project.path()).output().expect("cannot run nvim");
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed}");
    assert_eq!(
        Vec::from_iter(printed.lines()),
        ["Alv", "  def R#i : Inst<\"r\" # i>;", "multiclass Alu<string mnemonic> {"]
    );
}

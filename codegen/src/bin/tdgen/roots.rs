//! The command's use of `tdgen-workspace`.

use std::path::Path;

use tdgen::dsl::Error;
use tdgen_workspace::{Files, Root, Settings};

/// What the project says of itself, and that the prelude needs no files.
pub(crate) fn settings(
    files: &dyn Files,
    compile_commands: Option<&Path>,
) -> Result<Settings, Error> {
    let compile_commands = compile_commands.map(std::path::absolute).transpose()?;
    let mut settings = Settings::read_with(files, compile_commands.as_deref())?;
    settings.built_in = tdgen_prelude::FILES.iter().map(|(name, _)| name.to_string()).collect();
    Ok(settings)
}

/// Its path, and its macros if it has any, since a file can be a root with several sets of those.
pub(crate) fn name_of(root: &Root) -> String {
    root.macros
        .iter()
        .fold(root.path.display().to_string(), |name, defined| format!("{name} -D{defined}"))
}

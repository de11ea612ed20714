//! The command's use of `tdgen-workspace`.

use std::path::Path;

use tdgen::dsl::{Error, Limits};
use tdgen_workspace::{Files, Folder, Root, Settings, Workspace};

use crate::git::{Repository, Version};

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

/// Its repository, or else the working folder if it is inside that, or else just itself.
pub(crate) fn project_around(folder: &Path) -> Option<Box<dyn Files>> {
    if let Ok(repository) = Repository::around(folder) {
        return Some(Box::new(Version::work_tree(&repository, Limits::default())));
    }
    let here = Folder::new(Path::new(".")).ok().filter(|here| folder.starts_with(here.top()));
    Some(Box::new(here.or_else(|| Folder::new(folder).ok())?))
}

/// Adds to the error of a file that lacks names which root it is a part of, if any.
pub(crate) fn with_root_to_use(error: Error, file: &Path) -> Error {
    let root = || {
        error.diagnostics().iter().find(|it| it.message().starts_with("unknown "))?;
        let real = file.canonicalize().ok()?;
        let files = project_around(real.parent()?)?;
        let workspace = Workspace::discover(&*files, &settings(&*files, None).ok()?).ok()?;
        let (file, here) = (files.resolve(&real)?, Path::new(".").canonicalize().ok()?);
        let roots = workspace.roots_of(&file);
        let root = files
            .top()
            .join(&roots.first().filter(|_| roots.iter().all(|it| it.path != file))?.path);
        Some(root.strip_prefix(here).unwrap_or(&root).to_owned())
    };
    match root() {
        Some(root) => error
            .with_help(format!("this file is a part of `{}`: give that instead", root.display())),
        None => error,
    }
}

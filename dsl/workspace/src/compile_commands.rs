//! `tablegen_compile_commands.yml`, in which LLVM's CMake lists each root that it builds.

use std::path::{Path, PathBuf};

use yaml_rust2::{Yaml, YamlLoader};

pub(crate) const FILE_NAME: &str = "tablegen_compile_commands.yml";

pub(crate) struct Command {
    pub file: PathBuf,
    pub include_dirs: Vec<PathBuf>,
}

/// The newest such file in `top`, in a folder there, or one deeper, as in `build/debug`.
pub(crate) fn find(top: &Path) -> Option<PathBuf> {
    let inside = |folder: &PathBuf| {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let visible =
            entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        visible.map(|entry| entry.path()).filter(|path| path.is_dir()).collect::<Vec<_>>()
    };
    let mut folders = vec![top.to_owned()];
    folders.extend(inside(&folders[0]));
    folders.extend(folders[1..].iter().flat_map(inside).collect::<Vec<_>>());
    let files = folders.into_iter().map(|folder| folder.join(FILE_NAME));
    let dated = files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file)));
    dated.max().map(|(_, file)| file)
}

/// A relative path is taken from `folder`, that of the file. The error is a message.
pub(crate) fn parse(text: &str, folder: &Path) -> Result<Vec<Command>, String> {
    let documents = YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
    let mut commands = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        if matches!(document, Yaml::Null | Yaml::BadValue) {
            continue;
        }
        let wrong = |what| format!("entry {} {what}", index + 1);
        let file = document["filepath"].as_str().ok_or_else(|| wrong("has no `filepath`"))?;
        let includes = match &document["includes"] {
            Yaml::String(includes) => includes,
            Yaml::Null | Yaml::BadValue => "",
            _ => {
                return Err(wrong(
                    "needs its `includes` as one string, with `;` between the folders",
                ));
            }
        };
        let includes = includes.split(';').map(str::trim).filter(|folder| !folder.is_empty());
        let include_dirs = includes.map(|include| folder.join(include)).collect();
        commands.push(Command { file: folder.join(file), include_dirs });
    }
    Ok(commands)
}

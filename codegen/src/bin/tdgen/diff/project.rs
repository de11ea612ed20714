//! A repository at two revisions: its roots, and which of its files were edited.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tdgen::dsl::{Error, parallel, session};
use tdgen_views::Glob;
use tdgen_workspace::{Files, Root, Settings, Workspace};

use super::load::Input;
use crate::git::Version;
use crate::options::Options;
use crate::roots;

/// Each array has the old side first. Paths are from the top of the repository.
pub(super) struct Project {
    pub versions: [Arc<Version>; 2],
    pub workspaces: [Workspace; 2],
    /// With each side's include folders from the flags.
    pub settings: [Settings; 2],
    /// Also those that only one side has.
    pub edited: BTreeSet<PathBuf>,
}

/// The two versions of a root. One may be missing.
pub(super) struct RootPair(pub [Option<Root>; 2]);

impl RootPair {
    /// The new version, if there is one.
    pub fn latest(&self) -> &Root {
        self.0.iter().flatten().next_back().expect("a pair has a root")
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().flatten().flat_map(|root| &root.files)
    }
}

impl Project {
    pub fn discover(options: &Options, versions: [Arc<Version>; 2]) -> Result<Project, Error> {
        let flags = &options.diff;
        let read =
            |side: usize| roots::settings(&*versions[side], flags.compile_commands.as_deref());
        let (new, file) = (read(1)?, PathBuf::from(Settings::FILE_NAME));
        // The edit that brings the settings, or mends them, is judged by the new ones.
        let old =
            versions[0].resolve(&file).and_then(|_| read(0).ok()).unwrap_or_else(|| new.clone());
        let with_folders = |mut settings: Settings, own: &[PathBuf]| -> Result<Settings, Error> {
            let given = own.iter().chain(&options.include_dirs).map(std::path::absolute);
            let given = given.collect::<Result<Vec<_>, _>>()?.into_iter();
            let inside = |folder: PathBuf| {
                folder.strip_prefix(versions[1].top()).unwrap_or(&folder).to_owned()
            };
            settings.include_dirs.splice(..0, given.map(inside));
            Ok(settings)
        };
        let settings =
            [with_folders(old, &flags.old_include)?, with_folders(new, &flags.new_include)?];
        let discover = |side: usize| Workspace::discover(&*versions[side], &settings[side]);
        let (old, new) = parallel::join(options.threads(), || discover(0), || discover(1));
        let workspaces = [old?, new?];

        let reached = workspaces.iter().flat_map(Workspace::roots).flat_map(|root| &root.files);
        let all: BTreeSet<_> =
            workspaces.iter().flat_map(Workspace::files).chain(reached).chain([&file]).collect();
        let edited = edited_among(&versions, all.into_iter().filter(|path| path.is_relative()));
        Ok(Project { versions, workspaces, settings, edited })
    }

    pub fn top(&self) -> &Path {
        self.versions[1].top()
    }

    pub fn ignored_fields(&self) -> Result<Vec<Glob>, Error> {
        ignored_fields(&self.settings[1])
    }

    /// Every root that an edit reaches, by its path.
    pub fn reached_roots(&self) -> Vec<RootPair> {
        let mut pairs: Vec<_> =
            self.workspaces[1].roots().iter().map(|root| self.pair_of(root.clone(), 1)).collect();
        for root in self.workspaces[0].roots() {
            if !pairs.iter().any(|pair| pair.0[0].as_ref() == Some(root)) {
                pairs.push(self.pair_of(root.clone(), 0));
            }
        }
        // A link that leads elsewhere now, or a new macro, changes a root with no file edited.
        pairs.retain(|pair| {
            let [old, new] =
                pair.0.each_ref().map(|root| root.as_ref().map(|root| (&root.files, &root.macros)));
            old != new || pair.files().any(|file| self.edited.contains(file))
        });
        pairs.sort_by(|a, b| a.latest().path.cmp(&b.latest().path));
        pairs
    }

    /// `root` is of the side with that index. Its other version may have another path, or be no root.
    pub fn pair_of(&self, root: Root, side: usize) -> RootPair {
        let other = 1 - side;
        let versions = [&*self.versions[side], &*self.versions[other]];
        let path = match versions[1].resolve(&root.path) {
            Some(_) => Some(root.path.clone()),
            None => renamed(&root.path, versions, self.workspaces[other].files()),
        };
        let mut pair = [None, None];
        pair[other] = path.map(|path| {
            let of_path = |side: usize, path: &Path| -> Vec<_> {
                self.workspaces[side].roots().iter().filter(|it| it.path == path).collect()
            };
            let (own, others) = (of_path(side, &root.path), of_path(other, &path));
            let has_lost_its_macros = |it: &&&Root| own.iter().all(|own| own.macros != it.macros);
            let same = others.iter().find(|it| it.macros == root.macros);
            if let Some(&found) = same.or_else(|| others.iter().find(has_lost_its_macros)) {
                return found.clone();
            }
            let mut inferred =
                self.workspaces[other].as_root(&path, versions[1], &self.settings[other]);
            inferred.macros.clone_from(&root.macros);
            inferred
        });
        pair[side] = Some(root);
        RootPair(pair)
    }

    /// Whether `outer`, which includes `inner`, defines a macro that `inner` asks about.
    pub fn sets_macros_of(&self, outer: &Root, inner: &Root) -> bool {
        let names_after = |files: &mut dyn Iterator<Item = &PathBuf>, directive: &str| {
            let mut names = BTreeSet::new();
            for file in files {
                let text = session::decode(self.versions[1].read(file).unwrap_or_default());
                let lines = text.lines().filter(|line| line.trim_start().starts_with(directive));
                names.extend(
                    lines.filter_map(|line| Some(line.split_whitespace().nth(1)?.to_owned())),
                );
            }
            names
        };
        let defined = names_after(&mut outer.files.difference(&inner.files), "#define");
        outer.macros != inner.macros
            || (!defined.is_empty()
                && !defined.is_disjoint(&names_after(&mut inner.files.iter(), "#if")))
    }

    pub fn inputs(&self, options: &Options, pair: &RootPair) -> [Input; 2] {
        [0, 1].map(|side| {
            let root = pair.0[side].as_ref();
            let mut loader = options.loader_without_folders().working_folder_last(true);
            if let Some(root) = root {
                loader = root
                    .include_dirs
                    .iter()
                    .fold(loader, |loader, folder| loader.include_dir(folder));
                loader = root.macros.iter().fold(loader, |loader, name| loader.define(name));
            }
            let (file, version) =
                (root.map(|root| root.path.clone()), Some(self.versions[side].clone()));
            Input { file, loader, version, base: self.top().to_owned() }
        })
    }
}

pub(super) fn ignored_fields(settings: &Settings) -> Result<Vec<Glob>, Error> {
    settings.ignored_fields.iter().map(|glob| glob.parse()).collect()
}

/// Line ends do not count, since a checkout may have changed them.
pub(super) fn edited_among<'p>(
    versions: &[Arc<Version>; 2],
    paths: impl Iterator<Item = &'p PathBuf>,
) -> BTreeSet<PathBuf> {
    let is_edited = |path: &&PathBuf| {
        let [old, new] = versions.each_ref().map(|version| version.read(path).ok());
        let text = |bytes: Option<Vec<u8>>| {
            bytes.map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
        };
        old != new && text(old) != text(new)
    };
    paths.filter(is_edited).cloned().collect()
}

/// What the file at `path` of the first version is called in the second, which has `files`.
pub(super) fn renamed(
    path: &Path,
    [own, other]: [&Version; 2],
    files: &[PathBuf],
) -> Option<PathBuf> {
    let text = |version: &Version, path| {
        String::from_utf8_lossy(&version.read(path).unwrap_or_default()).into_owned()
    };
    let mut candidates: Vec<_> = files.iter().filter(|file| own.resolve(file).is_none()).collect();
    // Of two that are as alike, the one that has only moved to another folder is taken.
    candidates.sort_by_key(|file| (file.file_name() != path.file_name(), *file));
    let texts: Vec<_> = candidates.iter().map(|file| text(other, file)).collect();
    let similar =
        tdgen_review::most_similar(&text(own, path), &texts).map(|index| candidates[index]);
    let mut namesakes =
        candidates.iter().copied().filter(|file| file.file_name() == path.file_name());
    similar.or(namesakes.next().filter(|_| namesakes.next().is_none())).cloned()
}

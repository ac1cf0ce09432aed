//! Which modules of a crate need which, with every name followed to the file that defines it.

use crate::source::{Path, Source};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub struct Modules(BTreeMap<Path, Source>);

enum Found {
    Module(Path),
    ItemIn(Path),
}

impl Modules {
    /// From each file's path under `src`, and its text.
    pub fn new(files: &[(String, String)]) -> Self {
        let module = |(name, text): &(String, String)| {
            let parts = name.trim_end_matches(".rs").split('/');
            let path = parts.filter(|part| !["mod", "lib", "main"].contains(part)).map(str::to_owned);
            (path.collect(), Source::parse(text))
        };
        Self(files.iter().map(module).collect())
    }

    /// `None` for what is not of this crate. A function may have the name of a module, so `to_module` says
    /// which of the two is meant.
    fn resolve(&self, from: &Path, path: &[String], to_module: bool) -> Option<Found> {
        let mut module = from.clone();
        for (position, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                _ => match self.look_up(&module, name, to_module || position + 1 < path.len()) {
                    Some(Found::Module(inner)) => module = inner,
                    // A name that is not seen in the module that a path leads to was made by a macro.
                    None if position > 0 => return Some(Found::ItemIn(module)),
                    found => return found,
                },
            }
        }
        Some(Found::Module(module))
    }

    fn look_up(&self, module: &Path, name: &str, to_module: bool) -> Option<Found> {
        let source = &self.0[module];
        let child =
            Some([&module[..], &[name.to_owned()]].concat()).filter(|child| self.0.contains_key(child));
        if to_module && child.is_some() {
            return child.map(Found::Module);
        }
        let through = |(imported, path): &(String, Path)| match imported.as_str() {
            // Only a child module can be imported from under its own name, as in `use picture::picture`.
            _ if path[0] == name && child.is_none() => None,
            "*" => match self.0.get(&[&module[..], &path[..]].concat()) {
                Some(all) if all.defined.contains(name) => {
                    Some(Found::ItemIn([&module[..], &path[..]].concat()))
                }
                _ => None,
            },
            _ if imported == name => self.resolve(module, path, to_module),
            _ => None,
        };
        let defined = || source.defined.contains(name).then(|| Found::ItemIn(module.clone()));
        source.imports.iter().find_map(through).or_else(defined).or_else(|| child.clone().map(Found::Module))
    }

    fn needs(&self, module: &Path) -> BTreeSet<Path> {
        let home = |path: &Path| match self.resolve(module, path, false)? {
            Found::ItemIn(home) => Some(home).filter(|home| home != module),
            Found::Module(_) => None,
        };
        self.0[module].needed.iter().filter_map(home).collect()
    }

    /// The shortest circle through each module that is on one, unless an earlier circle has that module.
    pub fn circles(&self) -> Vec<String> {
        let needs: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.needs(module))).collect();
        let (mut circles, mut named) = (Vec::new(), BTreeSet::new());
        for start in self.0.keys() {
            let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
            while let Some(way) = ways.pop_front().filter(|_| !named.contains(start)) {
                let next = &needs[way[way.len() - 1]];
                if next.contains(start) {
                    let name =
                        |module: &&Path| if module.is_empty() { "crate".into() } else { module.join("::") };
                    circles.push(way.iter().chain([&start]).map(name).collect::<Vec<_>>().join(" → "));
                    named.extend(way.iter().copied());
                }
                ways.extend(
                    next.iter().filter(|&next| seen.insert(next)).map(|next| [&way[..], &[next]].concat()),
                );
            }
        }
        circles
    }
}

//! Tells a deleted file from one that a program is just replacing.

use std::collections::BTreeMap;

/// In how many looks in a row each file has been absent.
#[derive(Default)]
pub struct Absences(BTreeMap<String, u32>);

impl Absences {
    /// Takes each path with its version, which is empty for an absent file. Returns the paths that are absent for the
    /// second time, and those that have come back after that.
    pub fn note(&mut self, look: &[(String, String)]) -> [Vec<String>; 2] {
        let (before, mut gone, mut back) = (std::mem::take(&mut self.0), Vec::new(), Vec::new());
        for (path, version) in look {
            let looks = before.get(path).copied().unwrap_or(0);
            if version.is_empty() {
                self.0.insert(path.clone(), looks + 1);
                gone.extend((looks == 1).then(|| path.clone()));
            } else if looks >= 2 {
                back.push(path.clone());
            }
        }
        [gone, back]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_gone_once_when_it_stays_away() {
        let mut absences = Absences::default();
        let looks = ["1", "", "2", "", "", "", "3", "", ""];
        let told = looks.map(|version| absences.note(&[("a.tmx".into(), version.into())]).map(|it| it.len()));
        assert_eq!(told.map(|[gone, _]| gone), [0, 0, 0, 0, 1, 0, 0, 0, 1]);
        assert_eq!(told.map(|[_, back]| back), [0, 0, 0, 0, 0, 0, 1, 0, 0]);
    }

    #[test]
    fn a_file_is_gone_again_after_a_look_at_another_folder() {
        let mut absences = Absences::default();
        let looks = ["a/a.tmx", "a/a.tmx", "b/b.tmx", "a/a.tmx", "a/a.tmx"];
        assert_eq!(
            looks.map(|path| absences.note(&[(path.into(), String::new())])[0].len()),
            [0, 1, 0, 0, 1]
        );
    }
}

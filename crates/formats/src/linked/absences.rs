//! Tells a deleted file from one that a program is just replacing.

use std::collections::BTreeMap;

/// In how many looks in a row each file has been absent.
#[derive(Default)]
pub struct Absences(BTreeMap<String, u32>);

impl Absences {
    /// Takes each path with its version, which is empty for an absent file. Returns the paths that are absent for the
    /// second time, and those that have come back after that.
    pub fn note(&mut self, look: &[(String, String)]) -> [Vec<String>; 2] {
        let (mut gone, mut back) = (Vec::new(), Vec::new());
        for (path, version) in look {
            if version.is_empty() {
                let looks = self.0.entry(path.clone()).or_default();
                *looks += 1;
                gone.extend((*looks == 2).then(|| path.clone()));
            } else if self.0.remove(path).is_some_and(|looks| looks >= 2) {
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
}

//! Tells a deleted file from one that a program is just replacing.

use std::collections::BTreeMap;

/// In how many looks in a row each file has been absent.
#[derive(Default)]
pub struct Absences(BTreeMap<String, u32>);

impl Absences {
    /// Takes each path with its version, which is empty for an absent file. Returns those that are absent for the
    /// second time.
    pub fn newly_gone(&mut self, look: &[(String, String)]) -> Vec<String> {
        let absent = look.iter().filter(|(_, version)| version.is_empty());
        let counted = absent.map(|(path, _)| (path.clone(), self.0.get(path).map_or(1, |looks| looks + 1)));
        self.0 = counted.collect();
        self.0.iter().filter(|(_, looks)| **looks == 2).map(|(path, _)| path.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_gone_once_when_it_stays_away() {
        let mut absences = Absences::default();
        let looks = ["1", "", "2", "", "", "", "3", "", ""];
        let gone = looks.map(|version| absences.newly_gone(&[("a.tmx".into(), version.into())]).len());
        assert_eq!(gone, [0, 0, 0, 0, 1, 0, 0, 0, 1]);
    }
}

//! `retile search`.

use crate::Folder;
use serde_json::Value;

retile_tests::needs_corpus! {
    #[test]
    fn a_map_is_found_by_its_file_and_a_switch_by_its_number() {
        let (folder, game) = (Folder::new(), retile_tests::corpus("real/mv"));
        let hits = |line: &str| {
            let ran = folder.run_on(&format!("search --json {line}"), &[&game]).succeeded();
            serde_json::from_str::<Value>(&ran.output).unwrap()["hits"].as_array().unwrap().clone()
        };
        let map = &hits("--text map003")[0];
        assert_eq!((&map["kind"], &map["file"]), (&"map".into(), &"Map003".into()));
        let uses = hits("--switch 1");
        assert!(uses.iter().any(|hit| hit["kind"] == "sets" && hit["common_event"] == 10), "{uses:?}");
        assert!(uses.iter().any(|hit| hit["kind"] == "tests"), "{uses:?}");
    }
}

#[test]
fn a_search_needs_exactly_one_thing_that_exists() {
    let folder = Folder::new();
    folder.assert_fails("search grass.png", 2, "--text");
    folder.assert_fails("search grass.png --text a --item b", 2, "cannot be used with");
    folder.assert_fails("search grass.png --switch Gate", 2, "there is no switch “Gate”");
    assert_eq!(folder.run("search grass.png --text dragon").output, "Nothing was found.\n");
}

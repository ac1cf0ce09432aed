//! What scripts read from release 0.1 is still there.

use crate::*;
use serde_json::Value;

/// Objects may have gained keys.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn info_says_of_the_frozen_files_all_that_it_said_then() {
    let (folder, frozen) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/release-0.1"));
    for (stem, ending) in [("project", "retile"), ("described", "png"), ("tat", "zip")] {
        let name = format!("{stem}.{ending}");
        folder.put(&name, std::fs::read(frozen.join(&name)).unwrap());
        let then = std::fs::read(frozen.join(format!("{stem}-expected/info.json"))).unwrap();
        assert_holds(&folder.info(&name), &serde_json::from_slice(&then).unwrap(), &name);
    }
}

use crate::harbour::*;
use retile_formats::Output;
use retile_tests::{bytes, convert, corpus, game};
use serde_json::Value;

fn text<'a>(output: &'a Output, path: &str) -> &'a str {
    std::str::from_utf8(bytes(output, path)).unwrap()
}

#[test]
fn a_map_reads_as_text_and_tables_say_where_things_are() {
    let output = convert(&harbour(), "text");
    let rows = |path| {
        Vec::from_iter(text(&output, path).split_terminator("\r\n").skip(1).map(|it| it.replace('"', "")))
    };
    let start = "Guard, event 1 at (1, 2)\n------------------------\nPage 1 · Action key\n    Say:\n    | \\n<Guard>Halt, \\N[1]!";
    assert!(text(&output, "Map001.txt").contains(start), "{}", text(&output, "Map001.txt"));
    assert!(text(&output, "CommonEvents.txt").contains("    If Loot is 2\n        Give 1 × Rusty key\n"));
    assert_eq!(rows("chests.csv")[0], "Harbour,Map001,2,2,2,Chest,1,Rusty key,item,2,1,,Open chest");
    assert_eq!(rows("shops.csv")[0], "Harbour,Map001,3,2,3,'@Shop,1,Potion,item,1,50,,");
    assert_eq!(rows("battles.csv"), ["Harbour,Map001,4,2,4,Jeff,1,CAMPER Jeff,,"]);
    let door =
        "Harbour,Map001,1,2,1,Guard,1,Cave,Map022,9,13,Action key,Gate open is on and the player picks “Yes”";
    assert_eq!(rows("doors.csv"), [door]);
    assert_eq!(rows("lines.csv")[3], "Harbour,Map001,1,2,1,Guard,2,message,,'=1+1,'=1+1");
    assert!(text(&output, "lines.csv").starts_with("\u{feff}map,file,x,y,"));
}

fn lines_in<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::Object(command) if command.get("code").is_some_and(|code| code == 401) => {
            found.extend(command["parameters"][0].as_str());
        }
        Value::Object(fields) => fields.values().for_each(|it| lines_in(it, found)),
        Value::Array(items) => items.iter().for_each(|it| lines_in(it, found)),
        _ => {}
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_line_of_a_real_game_is_in_its_text_file() {
    let (output, mut count) = (convert(&game("real/mv"), "text"), 0);
    for file in output.files.iter().filter(|file| file.path.ends_with(".txt")) {
        let source = std::fs::read(corpus(&format!("real/mv/data/{}", file.path.replace(".txt", ".json"))));
        let (source, mut lines) = (serde_json::from_slice(&source.unwrap()).unwrap(), Vec::new());
        lines_in(&source, &mut lines);
        count += lines.len();
        for line in lines {
            assert!(text(&output, &file.path).contains(&format!("| {line}\n")), "{}: {line}", file.path);
        }
    }
    assert!(count > 50, "{count}");
}

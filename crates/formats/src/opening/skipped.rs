//! Says what the files are that a folder's reading passed over.

use crate::diagnostic::{counted, name_list_up_to};
use crate::paths;
use crate::reading::IMAGE_EXTENSIONS;
use retile_model::OrderBy;
use std::collections::BTreeMap;

/// Up to this many files are each named, and up to this many kinds of them.
const FEW: usize = 4;

const KINDS: [(&str, &[&str]); 7] = [
    (
        "sound",
        &[
            "ogg", "m4a", "mp3", "wav", "mid", "midi", "wma", "opus", "flac", "rpgmvo", "rpgmvm", "ogg_",
            "m4a_",
        ],
    ),
    ("video", &["webm", "mp4", "avi", "ogv", "mpg", "wmv"]),
    ("picture", IMAGE_EXTENSIONS),
    ("picture", &["rpgmvp", "png_", "xyz"]),
    ("script", &["js", "rb", "lua", "gd", "cs", "py"]),
    ("font", &["ttf", "otf", "woff", "woff2", "fon"]),
    ("program file", &["exe", "dll", "so", "pak"]),
];

fn kind(path: &str) -> String {
    let extension = paths::extension(path);
    match KINDS.iter().find(|(_, extensions)| extensions.contains(&&*extension)) {
        Some((noun, _)) => (*noun).to_owned(),
        None if extension.is_empty() => "plain file".to_owned(),
        None => format!(".{extension} file"),
    }
}

/// A sentence such as `skipped 14 other files: 12 sounds (Town.ogg, …), 1 font (Pixel.ttf) and 1 .txt file (Read me.txt).`
pub(super) fn describe(skipped: &[&str]) -> String {
    let mut kinds = BTreeMap::<String, (usize, &str)>::new();
    skipped.iter().for_each(|path| kinds.entry(kind(path)).or_insert((0, paths::file_name(path))).0 += 1);
    let mut kinds = Vec::from_iter(kinds);
    kinds.order_by(|(_, (count, _))| std::cmp::Reverse(*count));
    let rest: usize = kinds.iter().skip(FEW).map(|(_, (count, _))| count).sum();
    let mut parts = Vec::from_iter(kinds.iter().take(FEW).map(|(noun, (count, first))| {
        format!("{} ({first}{})", counted(*count, noun), if *count > 1 { ", …" } else { "" })
    }));
    parts.extend((rest > 0).then(|| format!("{rest} more")));
    if skipped.len() <= FEW {
        parts = skipped.iter().map(|path| paths::file_name(path).to_owned()).collect();
    }
    format!("skipped {}: {}.", counted(skipped.len(), "other file"), name_list_up_to(FEW + 1, parts))
}

#[test]
fn a_few_files_are_named_and_many_are_counted_by_kind() {
    assert_eq!(describe(&["g/a.ogg", "g/Read me"]), "skipped 2 other files: a.ogg and Read me.");
    assert_eq!(
        describe(&["x.js", "bgm/a.ogg", "b.MID", "c.wav", "y.js", "t.png", "f.ttf", "n.txt", "z.zzz"]),
        "skipped 9 other files: 3 sounds (a.ogg, …), 2 scripts (x.js, …), 1 .txt file (n.txt), 1 .zzz file (z.zzz) and 2 more."
    );
}

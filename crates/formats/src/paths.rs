//! Paths as old files spell them: in any case, with either slash, often absolute on someone else's computer.

const SEPARATORS: [char; 2] = ['/', '\\'];

pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// Without a closing slash; empty for a bare name.
pub fn folder(path: &str) -> &str {
    path.rsplit_once(SEPARATORS).map_or("", |(folder, _)| folder)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// In lower case; empty where there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

/// The names in a path, in lower case, with `.` and `..` worked out.
pub(crate) fn parts(path: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for part in path.split(SEPARATORS).map(str::trim) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part.to_lowercase()),
        }
    }
    parts
}

/// How well `candidate` answers a `reference` made in the file `from`; greater is better. The file names must
/// agree. Then the exact relative path wins, then the longest common ending, then the nearest folder.
pub(crate) fn fit(reference: &str, from: &str, candidate: &str) -> Option<(bool, usize, usize, isize)> {
    let (wanted, offered) = (parts(reference), parts(candidate));
    let ending = wanted.iter().rev().zip(offered.iter().rev()).take_while(|(a, b)| a == b).count();
    let shared = parts(folder(from)).iter().zip(&offered).take_while(|(a, b)| a == b).count();
    let exact = parts(&format!("{}/{reference}", folder(from))) == offered;
    (ending > 0).then_some((exact, ending, shared, -(offered.len() as isize)))
}

/// Text made safe as one file name on any system.
pub fn safe_name(text: &str) -> String {
    let replace = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    // Short enough to stay under 255 bytes with a number and an extension.
    let short = text.char_indices().take_while(|(at, _)| *at < 180).map(|(_, c)| replace(c));
    let name: String = short.collect();
    let name = name.trim_matches([' ', '.']);
    let base = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let device =
        matches!(base.trim_end_matches(|c: char| c.is_ascii_digit()), "com" | "lpt") && base.len() == 4;
    match name {
        "" => "untitled".to_owned(),
        _ if device || ["con", "prn", "aux", "nul"].contains(&base.as_str()) => format!("_{name}"),
        _ => name.to_owned(),
    }
}
